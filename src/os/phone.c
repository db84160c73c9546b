#include "os/phone.h"

#ifdef __ANDROID__

#include "base/random.h"
#include "os/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/system_properties.h>

struct property {
    char text[PROP_VALUE_MAX];
};

/* "" if it is not set, or if this process may not read it. */
static struct property property(const char *name)
{
    struct property value = {""};
    __system_property_get(name, value.text);
    return value;
}

static bool begins_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* Cheap phones and emulators share these. */
static bool is_real_serial(const char *serial)
{
    return serial[0] && !begins_with(serial, "unknown") && !begins_with(serial, "0123456789") &&
           !begins_with(serial, "emulator");
}

/* Only 32 bits, so that many serial numbers fit each id. */
static uint32_t hash(const char *text)
{
    uint64_t state = 0;
    for (; *text; text++) {
        uint64_t mixed = gv_random64(&state);
        state = mixed ^ (unsigned char)*text;
    }
    return gv_random32(&state);
}

struct gv_phone gv_identify_phone(void)
{
    struct gv_phone phone = {0};
    struct property maker = property("ro.product.manufacturer");
    struct property model = property("ro.product.model");
    bool needs_maker = model.text[0] && !begins_with(model.text, maker.text);
    snprintf(phone.model, sizeof phone.model, "%.32s%s%s", needs_maker ? maker.text : "",
             needs_maker ? " " : "", model.text);

    struct property release = property("ro.build.version.release");
    struct property build = property("ro.build.id");
    snprintf(phone.system, sizeof phone.system, "Android%s%.16s%s%s%s", release.text[0] ? " " : "",
             release.text, build.text[0] ? " (" : "", build.text, build.text[0] ? ")" : "");

    /* adb's shell may read the serial number. An app, such as Termux, has only the boot's id. */
    struct property serial = property("ro.serialno");
    char *boot = NULL;
    size_t count = 0;
    gv_file_read("/proc/sys/kernel/random/boot_id", 64, &boot, &count);
    const char *source = is_real_serial(serial.text) ? serial.text : boot;
    if (source) {
        snprintf(phone.id, sizeof phone.id, "%08" PRIx32, hash(source));
    }
    free(boot);
    return phone;
}

#else

struct gv_phone gv_identify_phone(void)
{
    return (struct gv_phone){0};
}

#endif
