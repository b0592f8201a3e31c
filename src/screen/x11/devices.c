/* Listens to raw events. */
#include "screen/x11/devices.h"

#include <X11/XKBlib.h>
#include <X11/extensions/XInput2.h>
#include <X11/extensions/XTest.h>
#include <math.h>
#include <string.h>

#include "screen/x11/placement.h"

static bool is_xtest(const XIDeviceInfo *device)
{
    return strstr(device->name, "XTEST");
}

static bool is_relative(const XIDeviceInfo *device)
{
    for (int i = 0; i < device->num_classes; i++)
        if (device->classes[i]->type == XIValuatorClass)
            return ((const XIValuatorClassInfo *)device->classes[i])->mode == XIModeRelative;
    return false;
}

/* The first two axes are x and y, and the others wheels. */
static double distance_of(const XIRawEvent *motion)
{
    double distance = 0;
    const double *value = motion->raw_values;
    for (int axis = 0; axis < 2 && motion->valuators.mask_len > 0; axis++)
        if (XIMaskIsSet(motion->valuators.mask, axis))
            distance += fabs(*value++);
    return distance;
}

static void hear_motion(Devices *devices, const XIRawEvent *motion)
{
    int count;
    XIDeviceInfo *source = XIQueryDevice(devices->connection->display, motion->sourceid, &count);
    if (!source)
        return;
    devices->moved_by_xtest = is_xtest(source);
    if (is_xtest(source) && devices->moves_awaited > 0)
        devices->moves_awaited--;
    else if (is_xtest(source))
        devices->moved_by_stranger = true;
    else if (is_relative(source))
        devices->travel += distance_of(motion);
    XIFreeDeviceInfo(source);
}

static void hear_press(Devices *devices, const XIRawEvent *press)
{
    bool is_key = press->evtype == XI_RawKeyPress;
    bool is_wheel = !is_key && press->detail > Button3;
    if (devices->presses_awaited > 0 && !is_wheel)
        devices->presses_awaited--;
    else if (!is_key || placement_has_focus(devices->connection, devices->game))
        devices->user_presses++;
}

static bool hear_raw_event(const XEvent *event, void *context)
{
    Devices *devices = context;
    Display *display = devices->connection->display;
    XGenericEventCookie cookie = event->xcookie;
    if (cookie.type != GenericEvent || cookie.extension != devices->opcode ||
        !XGetEventData(display, &cookie))
        return false;
    (cookie.evtype == XI_RawMotion ? hear_motion : hear_press)(devices, cookie.data);
    XFreeEventData(display, &cookie);
    return false;
}

static void select_raw_events(const Devices *devices, bool wanted)
{
    const Connection *connection = devices->connection;
    unsigned char bits[XIMaskLen(XI_LASTEVENT)] = {0};
    if (wanted) {
        XISetMask(bits, XI_RawButtonPress);
        XISetMask(bits, XI_RawKeyPress);
    }
    if (wanted && connection->is_xwayland)
        XISetMask(bits, XI_RawMotion);
    XISelectEvents(connection->display, connection->root,
                   &(XIEventMask){XIAllMasterDevices, sizeof bits, bits}, 1);
}

static int find_xtest_keyboard(Display *display)
{
    int count = 0, found = XkbUseCoreKbd;
    XIDeviceInfo *all = XIQueryDevice(display, XIAllDevices, &count);
    for (int i = count - 1; i >= 0; i--)
        if (all[i].use == XISlaveKeyboard && is_xtest(&all[i]))
            found = all[i].deviceid;
    if (all)
        XIFreeDeviceInfo(all);
    return found;
}

void devices_listen(Devices *devices, Connection *connection, Window game)
{
    *devices = (Devices){.connection = connection, .game = game, .xtest_keyboard = XkbUseCoreKbd};
    int opcode, ignored, major = 2, minor = 2;
    if (!XQueryExtension(connection->display, "XInputExtension", &opcode, &ignored, &ignored) ||
        XIQueryVersion(connection->display, &major, &minor) != Success)
        return;
    devices->opcode = opcode;
    devices->xtest_keyboard = find_xtest_keyboard(connection->display);
    select_raw_events(devices, true);
    x11_listen(connection, hear_raw_event, devices);
}

void devices_unlisten(Devices *devices)
{
    if (devices->opcode)
        select_raw_events(devices, false);
    x11_unlisten(devices->connection, devices);
    release_guard_end(&devices->guard);
}

void devices_move(Devices *devices, int x, int y)
{
    Display *display = devices->connection->display;
    XTestFakeMotionEvent(display, DefaultScreen(display), x, y, CurrentTime);
    devices->moves_awaited++;
}

void devices_click(Devices *devices, unsigned button, bool hold)
{
    devices->held = hold && release_guard_tell(&devices->guard, button) ? button : 0;
    XTestFakeButtonEvent(devices->connection->display, button, True, CurrentTime);
    if (!devices->held)
        XTestFakeButtonEvent(devices->connection->display, button, False, CurrentTime);
    devices->presses_awaited++;
}

void devices_release(Devices *devices)
{
    if (!devices->held)
        return;
    XTestFakeButtonEvent(devices->connection->display, devices->held, False, CurrentTime);
    XSync(devices->connection->display, False);
    release_guard_tell(&devices->guard, devices->held = 0);
}

void devices_key(Devices *devices, KeyCode code, bool down)
{
    XTestFakeKeyEvent(devices->connection->display, code, down, CurrentTime);
    devices->presses_awaited += down;
}
