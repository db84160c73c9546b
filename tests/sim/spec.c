#include "spec.h"

#include "rewrite.h"

#include <ctype.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRIGGERS "nth,from,every,rate,seed,count,after,idle,on,shader,named,constant"

enum {
    BAD_SPECIFICATION = 125
};

struct kind {
    const char *name;
    const char *required;
    const char *optional;
};

static const struct kind kinds[] = {
    {"log", "path", ""},
    {"trace", "", "calls,commands"},
    {"gpu", "",
     "model,name,uuid,pci,vendor,driver,driver-name,driver-info,type,api,heap,free,budget,"
     "timestamps,timestamp-bits,device-fault,max-allocation,max-range,cores,core-ids,speed,luid,"
     "link,compressed,hides-others,graphics,matrix,shapes,rotate,channels,interleave,jitter,"
     "min-subgroup,max-subgroup,denormal-controls"},
    {"stuck", "offset,bit,value", ""},
    {"transition", "offset,bit,value", ""},
    {"coupling", "offset,bit,victim", "victim-bit,edge,value"},
    {"alias", "offset,target,size", ""},
    {"address-line", "bit", "below"},
    {"wrap", "", "size,below"},
    {"lane", "bit,value", "bits,burst,share,chance,seed,offset,size,channel"},
    {"dead", "", "offset,size,channel,value"},
    {"noise", "", "per-mib,bursts,burst,access,offset,size,channel," TRIGGERS},
    {"flip", "offset,bit", TRIGGERS},
    {"misread", "offset,bit", TRIGGERS},
    {"fade", "offset,bit,value,idle", ""},
    {"upset", "size", "offset,per-second," TRIGGERS},
    {"suspend", "seconds", ""},
    {"transfer", "", "bit,at,stride,min,shaders," TRIGGERS},
    {"slow", "", "offset,size,factor," TRIGGERS},
    {"drop", "", TRIGGERS},
    {"cut", "", "keep," TRIGGERS},
    {"raster", "break", TRIGGERS},
    {"texel", "xor", "pixel,level,sample,attachment,format," TRIGGERS},
    {"lost", "", "call,silent," TRIGGERS},
    {"hang", "", "call," TRIGGERS},
    {"delay", "seconds", "call," TRIGGERS},
    {"crash", "", "call," TRIGGERS},
    {"fail", "call", "result," TRIGGERS},
    {"refuse", "", "above,total"},
};

static struct sim_item *items;
static char *specification; /* cut in place into the items' strings */

void sim_give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("simulated GPU: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(BAD_SPECIFICATION);
}

void *sim_resize(void *block, size_t bytes)
{
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized) {
        sim_give_up("out of memory");
    }
    return resized;
}

void *sim_zeroed(size_t bytes)
{
    return memset(sim_resize(NULL, bytes), 0, bytes);
}

bool sim_next_element(const char **list, char *element, size_t size)
{
    size_t length = strcspn(*list, ",");
    snprintf(element, size, "%.*s", (int)length, *list);
    *list += length + ((*list)[length] == ',');
    return length > 0;
}

bool sim_listed(const char *globs, const char *name)
{
    char glob[128];
    while (sim_next_element(&globs, glob, sizeof glob)) {
        if (fnmatch(glob, name, 0) == 0) {
            return true;
        }
    }
    return false;
}

size_t sim_position_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    sim_give_up("\"%s\" is not among the choices, such as \"%s\"", name, names[0]);
}

static void unescape(char *text)
{
    char *out = text;
    while (*text) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) &&
            isxdigit((unsigned char)text[2])) {
            const char digits[] = {text[1], text[2], 0};
            *out++ = (char)strtoul(digits, NULL, 16);
            text += 3;
        } else {
            *out++ = *text++;
        }
    }
    *out = 0;
}

static struct kind find_kind(const char *name, const char **common)
{
    *common = "";
    for (size_t i = 0; i < SIM_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0) {
            return kinds[i];
        }
    }
    struct kind kind = {.name = name};
    if (!sim_rewrite_settings(name, &kind.required, &kind.optional)) {
        sim_give_up("unknown kind \"%s\"", name);
    }
    *common = SIM_REWRITE_FILTERS "," TRIGGERS;
    return kind;
}

static void check_item(const struct sim_item *item)
{
    const char *common = NULL;
    struct kind kind = find_kind(item->kind, &common);
    for (size_t i = 0; i < item->setting_count; i++) {
        const char *key = item->settings[i].key;
        if (strcmp(key, "gpu") != 0 && !sim_listed(kind.required, key) &&
            !sim_listed(kind.optional, key) && !sim_listed(common, key)) {
            sim_give_up("%s has no setting \"%s\"", item->kind, key);
        }
    }
    char key[32];
    while (sim_next_element(&kind.required, key, sizeof key)) {
        if (!sim_has(item, key)) {
            sim_give_up("%s needs \"%s\"", item->kind, key);
        }
    }
}

/* NULL for blank text. */
static struct sim_item *parse_item(char *text)
{
    static const char blanks[] = " \t\n";
    char *rest = NULL;
    const char *kind = strtok_r(text, blanks, &rest);
    if (!kind) {
        return NULL;
    }
    struct sim_item *item = sim_zeroed(sizeof *item);
    item->kind = kind;
    for (char *key = strtok_r(NULL, blanks, &rest); key; key = strtok_r(NULL, blanks, &rest)) {
        char *equals = strchr(key, '=');
        if (!equals || item->setting_count == SIM_MAX_SETTINGS) {
            sim_give_up("%s: cannot take \"%s\" as key=value", kind, key);
        }
        *equals = 0;
        unescape(equals + 1);
        item->settings[item->setting_count++] = (struct sim_setting){key, equals + 1};
    }
    check_item(item);
    return item;
}

static void load(void)
{
    const char *text = getenv("GPUVET_SIM");
    specification = strdup(text ? text : "");
    if (!specification) {
        sim_give_up("out of memory");
    }
    struct sim_item **tail = &items;
    char *rest = NULL;
    for (char *part = strtok_r(specification, ";", &rest); part;
         part = strtok_r(NULL, ";", &rest)) {
        *tail = parse_item(part);
        if (*tail) {
            tail = &(*tail)->next;
        }
    }
}

void sim_spec_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
}

const struct sim_item *sim_first_item(void)
{
    return items;
}

struct sim_item *sim_next(const struct sim_item *after, const char *kind, int gpu)
{
    for (struct sim_item *item = after ? after->next : items; item; item = item->next) {
        if ((!kind || sim_is(item, kind)) &&
            sim_number(item, "gpu", (uint64_t)gpu) == (uint64_t)gpu) {
            return item;
        }
    }
    return NULL;
}

bool sim_is(const struct sim_item *item, const char *kind)
{
    return strcmp(item->kind, kind) == 0;
}

const char *sim_text(const struct sim_item *item, const char *key, const char *fallback)
{
    for (size_t i = 0; i < item->setting_count; i++) {
        if (strcmp(item->settings[i].key, key) == 0) {
            return item->settings[i].text;
        }
    }
    return fallback;
}

bool sim_has(const struct sim_item *item, const char *key)
{
    return sim_text(item, key, NULL) != NULL;
}

/* Reads a number that `terminator` follows, and returns what comes after that. */
static const char *parse_number(const char *text, char terminator, uint64_t *number)
{
    static const char units[] = "KMG";
    char *end = NULL;
    *number = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    const char *unit = *end && end != text ? strchr(units, *end) : NULL;
    if (unit) {
        *number <<= 10 * (unit - units + 1);
        end++;
    }
    if (end == text || *end != terminator) {
        sim_give_up("\"%s\" is not a whole number", text);
    }
    return end + 1;
}

uint64_t sim_number(const struct sim_item *item, const char *key, uint64_t fallback)
{
    const char *text = sim_text(item, key, NULL);
    uint64_t number = fallback;
    if (text) {
        parse_number(text, 0, &number);
    }
    return number;
}

bool sim_pair(const struct sim_item *item, const char *key, uint64_t *first, uint64_t *second)
{
    const char *text = sim_text(item, key, NULL);
    if (text) {
        parse_number(parse_number(text, ':', first), 0, second);
    }
    return text != NULL;
}

double sim_real(const struct sim_item *item, const char *key, double fallback)
{
    const char *text = sim_text(item, key, NULL);
    if (!text) {
        return fallback;
    }
    char *end = NULL;
    double real = strtod(text, &end);
    if (end == text || *end) {
        sim_give_up("\"%s\" is not a number", text);
    }
    return real;
}
