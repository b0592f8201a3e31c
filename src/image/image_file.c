/* Pictures in files: Imlib2 opens them, and cairo writes PNG. */
#include "image/image.h"

#include <Imlib2.h>
#include <cairo.h>
#include <endian.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMATS "PNG, JPEG, WebP, GIF, BMP or TIFF"

enum { SIGNATURE_BYTES = 16 };

/* A '?' is any byte, and a '0' a zero. No board written as text begins like one of these. */
static const struct {
    const char *name, *signature;
} SIGNATURES[] = {{"PNG", "\x89PNG"}, {"JPEG", "\xff\xd8\xff"}, {"WebP", "RIFF????WEBP"},
                  {"GIF", "GIF8?a"},  {"BMP", "BM????0000"},    {"TIFF", "II*0"},
                  {"TIFF", "MM0*"}};

static const char *format_of(const char *bytes, size_t size)
{
    for (int i = 0; i < COUNT_OF(SIGNATURES); i++) {
        const char *wanted = SIGNATURES[i].signature;
        size_t at = 0;
        while (wanted[at] && at < size &&
               (wanted[at] == '?' || bytes[at] == (wanted[at] == '0' ? 0 : wanted[at])))
            at++;
        if (!wanted[at])
            return SIGNATURES[i].name;
    }
    return NULL;
}

bool image_has_signature(const void *bytes, size_t size)
{
    return format_of(bytes, size) != NULL;
}

/* What is transparent, such as the shadow of a window, is laid on black. */
static bool take_pixels(Image *image, const char *format, Error *error)
{
    if (!image_init(image, imlib_image_get_width(), imlib_image_get_height(), error))
        return false;
    const uint32_t *pixels = imlib_image_get_data_for_reading_only();
    if (!pixels || imlib_get_error() != 0)
        return INVALID(error, "damaged %s", format);
    bool has_alpha = imlib_image_has_alpha();
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t pixel = pixels[i], alpha = has_alpha ? (pixel >> 24) + (pixel >> 31) : 256;
        image->pixels[i] =
            ((pixel & 0xff00ff) * alpha >> 8 & 0xff00ff) | ((pixel & 0xff00) * alpha >> 8 & 0xff00);
    }
    return true;
}

/* Imlib2 reads only a file's header until it is asked for the pixels. */
static bool open_picture(Image *image, const char *path, const char *format, Error *error)
{
    if (!format)
        return INVALID(error, "not a " FORMATS " picture");
    Imlib_Image picture = imlib_load_image_without_cache(path);
    if (!picture)
        return INVALID(error, "damaged %s, or one past the limit of %d pixels a side", format,
                       MAX_IMAGE_SIDE);
    imlib_context_set_image(picture);
    bool taken = take_pixels(image, format, error);
    imlib_free_image_and_decache();
    if (!taken)
        image_free(image);
    return taken;
}

/* Each chunk gives its length, and the last is IEND. */
static bool png_has_end(const uint8_t *bytes, size_t size)
{
    enum { FIRST_CHUNK = 8, CHUNK_FRAME = 12 };
    for (size_t at = FIRST_CHUNK; at + CHUNK_FRAME <= size;) {
        uint32_t length;
        memcpy(&length, bytes + at, sizeof length);
        if (memcmp(bytes + at + sizeof length, "IEND", 4) == 0)
            return true;
        at += CHUNK_FRAME + (size_t)be32toh(length);
    }
    return false;
}

/* Imlib2 makes up the rest of such a file without a word, and we would read that. */
static bool is_cut_short(const char *format, const uint8_t *bytes, size_t size)
{
    if (strcmp(format, "PNG") == 0)
        return !png_has_end(bytes, size);
    if (strcmp(format, "JPEG") == 0) /* other data may follow its end mark */
        return !memmem(bytes + size / 2, size - size / 2, "\xff\xd9", 2);
    if (strcmp(format, "GIF") == 0)
        return !memmem(bytes + size - size / 8, size / 8, "\0;", 2) && bytes[size - 1] != ';';
    return strcmp(format, "BMP") == 0 &&
           size < (bytes[2] | bytes[3] << 8 | bytes[4] << 16 | (size_t)bytes[5] << 24);
}

bool image_decode(Image *image, const void *bytes, size_t size, Error *error)
{
    *image = (Image){0};
    const char *format = format_of(bytes, size);
    if (format && is_cut_short(format, bytes, size))
        return INVALID(error, "damaged %s: the file is cut short", format);
    char path[32];
    int file = memfd_create("picture", MFD_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    bool decoded = file >= 0 && write(file, bytes, size) == (ssize_t)size
                       ? open_picture(image, path, format, error)
                       : FAIL(error, "%s", strerror(errno));
    close(file);
    return decoded;
}

bool image_load(Image *image, const char *path, Error *error)
{
    *image = (Image){0};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return INVALID(error, "%s: not a regular file", path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return INVALID(error, "%s: %s", path, strerror(errno));
    char start[SIGNATURE_BYTES];
    bool loaded =
        open_picture(image, path, format_of(start, fread(start, 1, sizeof start, file)), error);
    fclose(file);
    if (!loaded)
        error_locate(error, "%s", path);
    return loaded;
}

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned count)
{
    return fwrite(bytes, 1, count, file) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

bool image_write_png(const Image *image, FILE *file, Error *error)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)image->pixels, CAIRO_FORMAT_RGB24, image->width, image->height,
        image->stride * (int)sizeof *image->pixels);
    cairo_status_t status = cairo_surface_write_to_png_stream(surface, write_bytes, file);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ||
           FAIL(error, "%s", ferror(file) ? strerror(errno) : cairo_status_to_string(status));
}

bool image_save_png(const Image *image, const char *path, Error *error)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    bool written = image_write_png(image, file, error);
    if (fclose(file) != 0 && written)
        written = FAIL(error, "%s", strerror(errno));
    if (!written)
        error_locate(error, "cannot write %s", path);
    return written;
}
