/* Globs, profiles, device selectors and option checks. */
#include "base/random.h"
#include "run/settings.h"
#include "select/selector.h"
#include "support/unit.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

static struct gv_term term_of(const char *text)
{
    return (struct gv_term){text, strlen(text)};
}

static void random_text(char *text, size_t size, const char *alphabet, uint64_t *random)
{
    size_t length = gv_random32(random) % size;
    for (size_t i = 0; i < length; i++) {
        text[i] = alphabet[gv_random32(random) % strlen(alphabet)];
    }
    text[length] = '\0';
}

static void globs_agree_with_fnmatch(void **state)
{
    (void)state;
    uint64_t random = 1;
    int matches = 0;
    for (int i = 0; i < 100000; i++) {
        char glob[8];
        char name[9];
        random_text(glob, sizeof glob, "ab.**?", &random);
        random_text(name, sizeof name, "ab.", &random);
        bool expected = fnmatch(glob, name, 0) == 0;
        assert_int_equal(gv_glob_matches(term_of(glob), name), expected);
        matches += expected;
    }
    assert_in_range(matches, 10000, 90000);
}

struct names {
    char text[1024];
    size_t count;
};

static void add_name(void *user, const gpuvet_test_info *test)
{
    struct names *names = user;
    GV_APPEND(names->text, "%s%s", names->count++ ? " " : "", test->name);
}

static struct names selected(gpuvet_options options)
{
    struct names names = {0};
    options.struct_size = sizeof options;
    assert_int_equal(gpuvet_list_tests(&options, add_name, &names, NULL), GPUVET_OK);
    return names;
}

static void profiles_select_their_tests_in_order(void **state)
{
    (void)state;
    assert_string_equal(
        selected((gpuvet_options){.profile = "classic"}).text,
        "bandwidth.copy memory.ones-zeros memory.walk8-memtest86 memory.walk8-zeros "
        "memory.walk8-ones memory.random-inversions memory.walk32-zeros "
        "memory.walk32-ones memory.random-blocks memory.modulo logic.lcg-short "
        "logic.lcg-long logic.lcg-shared-short logic.lcg-shared-long");
    assert_string_equal(
        selected((gpuvet_options){.profile = "quick", .skip = "*-long,unit.matrix.*"}).text,
        "memory.address logic.signature logic.lcg-short logic.lcg-shared-short "
        "unit.int unit.f16 unit.f32 unit.f64 unit.special unit.convert unit.dot "
        "unit.subgroup unit.atomic unit.registers");
    assert_string_equal(selected((gpuvet_options){.profile = "stress"}).text,
                        "stress.memory stress.compute");
    /* No profile runs any other family. */
    const char *families = "shader.int.*,shader.geometry.*,shader.workgroup.*,shader.subgroup.*";
    size_t all = selected((gpuvet_options){.skip = "shader.*,exhaustive.*"}).count +
                 selected((gpuvet_options){.tests = families}).count;
    assert_int_equal(selected((gpuvet_options){.profile = "soak"}).count, all + 46);
    assert_int_equal(selected((gpuvet_options){.profile = "standard"}).count, all);
}

static void named_tests_replace_the_profile_and_combine(void **state)
{
    (void)state;
    gpuvet_options options = {
        .profile = "classic",
        .tests = "memory.march, memory.addr???",
        .shader_tests = "int.u8.add.w1,shader.int.i8.or.w2",
    };
    assert_string_equal(selected(options).text,
                        "memory.address memory.march shader.int.i8.or.w2 shader.int.u8.add.w1");
    assert_int_equal(selected((gpuvet_options){.shader_tests = "int.*"}).count, 1104);
    assert_int_equal(selected((gpuvet_options){.shader_tests = ""}).count,
                     selected((gpuvet_options){.tests = "shader.*,logic.signature"}).count);
}

static void bad_options_are_refused_by_name(void **state)
{
    (void)state;
    const struct {
        gpuvet_options options;
        const char *message;
    } cases[] = {
        {{.profile = "fast"}, "quick, standard, classic, stress, soak"},
        {{.tests = "memory.march,nothing"}, "no test matches 'nothing'"},
        {{.tests = "memory"}, "'memory*' would"},
        {{.tests = "memory.march,"}, "no test matches ''"},
        {{.shader_tests = "memory.*"}, "--shader-test"},
        {{.skip = "*"}, "leaves no test"},
        {{.lcg_period = 1000}, "--lcg-period"},
        {{.modulus = 1}, "--modulus"},
        {{.size_percent = 101}, "--size"},
        {{.size_bytes = UINT64_MAX}, "--size"},
        {{.size_bytes = 1, .size_max = true}, "more than one way"},
        {{.duration = -1}, "--duration"},
        {{.retention = (double)NAN}, "--retention"},
        {{.inject = true, .inject_offset = 2}, "multiple of 4"},
        {{.inject = true, .inject_bit = 32}, "--inject"},
        {{.inject = true, .inject_offset = GV_MIB, .size_bytes = GV_MIB}, "outside"},
        {{.inject = true, .shader_tests = ""}, "needs a memory test"},
        {{.devices = "0,first"}, "'first'"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        gpuvet_options options = cases[i].options;
        options.struct_size = sizeof options;
        gpuvet_error error = {""};
        assert_int_equal(gpuvet_check_options(&options, &error), GPUVET_ERROR_USAGE);
        if (!strstr(error.message, cases[i].message)) {
            fail_msg("'%s' lacks '%s'", error.message, cases[i].message);
        }
    }
}

static bool selects(const char *text, const struct gv_identity *device)
{
    struct gv_selector selector;
    assert_true(gv_parse_selector(term_of(text), &selector));
    return gv_selector_matches(&selector, device);
}

static void every_spelling_of_a_device_selects_it_and_no_other(void **state)
{
    (void)state;
    uint64_t random = 2;
    struct gv_identity other = {.index = 5000, .name = "Other"};
    for (int i = 0; i < 2000; i++) {
        unsigned n[8];
        for (size_t part = 0; part < 8; part++) {
            n[part] = gv_random32(&random) & 0xffff;
        }
        unsigned domain = i % 2 ? n[0] << i % 3 : 0;
        struct gv_identity device = {.index = (uint32_t)i, .name = "Radeon RX 7900"};
        GV_FORMAT(device.pci, "%04x:%02x:%02x.%x", domain, n[1] & 255, n[2] & 31, n[3] & 7);
        GV_FORMAT(device.uuid, "%04x%04x-%04x-%04x-%04x-%04x%04x%04x", n[0], n[1], n[2], n[3], n[4],
                  n[5], n[6], n[7]);

        char spellings[8][64];
        GV_FORMAT(spellings[0], "%d", i);
        GV_FORMAT(spellings[1], "%s", device.pci);
        GV_FORMAT(spellings[2], "%08X:%02X:%02X.%X", domain, n[1] & 255, n[2] & 31, n[3] & 7);
        GV_FORMAT(spellings[3], "%s", device.pci + (domain ? 0 : 5));
        GV_FORMAT(spellings[4], "%s", device.uuid);
        GV_FORMAT(spellings[5], "GPU-%s", device.uuid);
        GV_FORMAT(spellings[6], "%04X%04X%04X%04X%04X%04X%04X%04X", n[0], n[1], n[2], n[3], n[4],
                  n[5], n[6], n[7]);
        GV_FORMAT(spellings[7], "name:%s", &"radeon rx 7900"[i % 8]);
        for (size_t spelling = 0; spelling < GV_COUNT_OF(spellings); spelling++) {
            assert_true(selects(spellings[spelling], &device));
            assert_false(selects(spellings[spelling], &other));
        }
        other = device;
        GV_FORMAT(other.name, "Other");
    }
}

static void malformed_selectors_are_refused(void **state)
{
    (void)state;
    static const char *const bad[] = {
        "",           "-1",
        "4294967296", "1.5",
        "0x1",        "name:",
        "allx",       "01:00",
        "01:00.8",    "01:20.0",
        "100:00.0",   "0000:01:00.0x",
        "GPU-1234",   "64855fce-34e5-b1cf-2a9a-2d104f9b32800",
        "0,,1",
    };
    for (size_t i = 0; i < GV_COUNT_OF(bad); i++) {
        assert_int_equal(gv_check_selectors(bad[i], NULL), GPUVET_ERROR_USAGE);
    }
    /* Whatever is accepted as an address is in the form that a device would have. */
    uint64_t random = 3;
    int accepted = 0;
    for (int i = 0; i < 200000; i++) {
        char text[12];
        struct gv_selector selector;
        random_text(text, sizeof text, "01aF::.-", &random);
        if (gv_parse_selector(term_of(text), &selector) && selector.kind == GV_SELECT_PCI) {
            assert_int_equal(fnmatch("????*:[0-9a-f][0-9a-f]:[01][0-9a-f].[0-7]", selector.id, 0),
                             0);
            accepted++;
        }
    }
    assert_true(accepted > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs_agree_with_fnmatch),
        cmocka_unit_test(profiles_select_their_tests_in_order),
        cmocka_unit_test(named_tests_replace_the_profile_and_combine),
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(every_spelling_of_a_device_selects_it_and_no_other),
        cmocka_unit_test(malformed_selectors_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
