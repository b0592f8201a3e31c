/* org.freedesktop.Notifications and org.freedesktop.portal.Screenshot. */
#include "desktop/session_bus.h"

#include <gio/gio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define NOTIFIER "org.freedesktop.Notifications"
#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"

enum { CALL_MS = 10 * 1000, CONSENT_SECONDS = 120, READING_MS = 20 * 1000 };
enum { PORTAL_AWAITED = -1, PORTAL_GRANTED, PORTAL_REFUSED };

static bool fail_with(Error *error, const char *what, GError *cause)
{
    g_dbus_error_strip_remote_error(cause);
    error_set(error, ERROR_FAILED, "%s: %s", what, cause->message);
    g_error_free(cause);
    return false;
}

static GVariant *call_notifier(GDBusConnection *bus, const char *method, GVariant *arguments,
                               const char *reply, GError **cause)
{
    return g_dbus_connection_call_sync(bus, NOTIFIER, "/org/freedesktop/Notifications", NOTIFIER,
                                       method, arguments, G_VARIANT_TYPE(reply), 0, CALL_MS, NULL,
                                       cause);
}

bool bus_notify(const char *title, const char *text, Error *error)
{
    GError *cause = NULL;
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, &cause);
    g_autoptr(GVariant) abilities =
        bus ? call_notifier(bus, "GetCapabilities", NULL, "(as)", &cause) : NULL;
    if (!abilities)
        return fail_with(error, "cannot show a notification", cause);
    g_autofree const char **names = NULL;
    g_variant_get(abilities, "(^a&s)", &names);
    g_autofree char *body =
        g_strv_contains(names, "body-markup") ? g_markup_escape_text(text, -1) : g_strdup(text);
    /* With these hints a new answer replaces the last, and none piles up in the tray. */
    GVariant *arguments = g_variant_new_parsed(
        "('xsapper', uint32 0, 'xsapper', %s, %s, @as [], {'desktop-entry': <'xsapper'>, "
        "'transient': <true>, 'x-canonical-private-synchronous': <'xsapper'>}, %i)",
        title, body, READING_MS);
    g_autoptr(GVariant) reply = call_notifier(bus, "Notify", arguments, "(u)", &cause);
    return reply || fail_with(error, "cannot show a notification", cause);
}

typedef struct {
    int status;
    char *uri;
    bool timed_out;
} PortalAnswer;

static void on_response(GDBusConnection *bus, const char *sender, const char *path,
                        const char *interface, const char *signal, GVariant *values, void *context)
{
    (void)bus, (void)sender, (void)path, (void)interface, (void)signal;
    PortalAnswer *answer = context;
    if (answer->status != PORTAL_AWAITED ||
        !g_variant_is_of_type(values, G_VARIANT_TYPE("(ua{sv})")))
        return;
    guint32 status;
    g_autoptr(GVariant) results = NULL;
    g_variant_get(values, "(u@a{sv})", &status, &results);
    g_variant_lookup(results, "uri", "s", &answer->uri);
    answer->status = (int)MIN(status, PORTAL_REFUSED + 1);
}

static gboolean on_timeout(void *context)
{
    ((PortalAnswer *)context)->timed_out = true;
    return G_SOURCE_CONTINUE;
}

/* The answer comes as a signal, possibly before the call returns. We make only one request, so any
 * that is sent to us is the one. */
static bool ask_portal(GDBusConnection *bus, PortalAnswer *answer, GError **cause)
{
    guint subscription =
        g_dbus_connection_signal_subscribe(bus, PORTAL, "org.freedesktop.portal.Request",
                                           "Response", NULL, NULL, 0, on_response, answer, NULL);
    guint timer = g_timeout_add_seconds(CONSENT_SECONDS, on_timeout, answer);
    g_autoptr(GVariant) request = g_dbus_connection_call_sync(
        bus, PORTAL, PORTAL_PATH, "org.freedesktop.portal.Screenshot", "Screenshot",
        g_variant_new_parsed("('', {'handle_token': <'xsapper'>, 'interactive': <false>})"), NULL,
        0, -1, NULL, cause);
    while (request && answer->status == PORTAL_AWAITED && !answer->timed_out)
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(timer);
    g_dbus_connection_signal_unsubscribe(bus, subscription);
    return request != NULL;
}

bool bus_take_screenshot(FileBytes *picture, Error *error)
{
    GError *cause = NULL;
    PortalAnswer answer = {.status = PORTAL_AWAITED};
    struct timespec asked;
    clock_gettime(CLOCK_REALTIME_COARSE, &asked); /* the clock that stamps files */
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, &cause);
    if (!bus || !ask_portal(bus, &answer, &cause))
        return fail_with(error,
                         "no screenshot portal answers (install xdg-desktop-portal, or copy "
                         "a screenshot and add --clipboard)",
                         cause);
    g_autofree char *uri = answer.uri;
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    if (answer.status != PORTAL_GRANTED || !path)
        return FAIL(
            error,
            "the desktop %s: allow screenshots when it asks, or copy one and add --clipboard",
            answer.status == PORTAL_REFUSED ? "refused a screenshot" : "gave no screenshot");
    bool read = file_bytes_read(picture, path, MAX_FILE_MEGABYTES, error);
    /* Made for us, it would otherwise pile up among the user's pictures. */
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        (status.st_mtim.tv_sec != asked.tv_sec ? status.st_mtim.tv_sec > asked.tv_sec
                                               : status.st_mtim.tv_nsec >= asked.tv_nsec))
        unlink(path);
    return read;
}
