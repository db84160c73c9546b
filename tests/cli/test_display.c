#include "cli/console.h"
#include "cli/progress.h"
#include "cli/wrap.h"

#include "seeded.h"
#include "support/unit.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static void expect_escaped(const char *text, size_t size, const char *expected)
{
    char escaped[64];
    gv_escape_text(escaped, size, text);
    assert_string_equal(escaped, expected);
}

static void control_characters_are_spelled_out(void **state)
{
    (void)state;
    expect_escaped("Gr\xc3\xbcn \xe6\x98\xbe \xf0\x9f\x98\x80", 64,
                   "Gr\xc3\xbcn \xe6\x98\xbe \xf0\x9f\x98\x80");
    expect_escaped("\033[2J\r\n\x7f", 64, "\\x1b[2J\\x0d\\x0a\\x7f");
    expect_escaped("\xc2\x9b \x9b", 64, "\\xc2\\x9b \\x9b");
    expect_escaped("\xe0\x80\x9b", 64, "\\xe0\\x80\\x9b");
    expect_escaped("\xe2\x80\xa8", 64, "\\xe2\\x80\\xa8");
    expect_escaped("a\xe6\x98", 64, "a\\xe6\\x98");
    expect_escaped("a\xe6\x98\xbe", 4, "a");
    expect_escaped("a\033", 5, "a");
}

/* The C library's decoder is the judge. */
static void any_bytes_become_printable_utf8(void **state)
{
    (void)state;
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    uint64_t seed = 5;
    for (int round = 0; round < 50000; round++) {
        char text[16] = {0};
        for (size_t i = 0; i + 1 < sizeof text; i++) {
            text[i] = (char)(1 + random_below(&seed, 255));
        }
        char escaped[64];
        size_t size = 1 + random_below(&seed, sizeof escaped);
        gv_escape_text(escaped, size, text);
        assert_true(strlen(escaped) < size);
        wchar_t decoded[64];
        size_t length = mbstowcs(decoded, escaped, 64);
        assert_true(length < 64);
        for (size_t i = 0; i < length; i++) {
            /* Not iswcntrl(), for which bionic needs ICU's data. */
            uint32_t c = (uint32_t)decoded[i];
            assert_false(c < 0x20 || (c >= 0x7f && c <= 0x9f) || c == 0x2028 || c == 0x2029);
        }
    }
}

static void expect_wrapped(const char *text, const char *expected)
{
    char *wrapped = gv_wrap_text(text, strlen(text), 40);
    assert_string_equal(wrapped, expected);
    free(wrapped);
}

static void long_lines_break_under_their_text(void **state)
{
    (void)state;
    expect_wrapped("  Advice:   Lower the memory clock, then test again.\nok\n",
                   "  Advice:   Lower the memory clock, then\n            test again.\nok\n");
    expect_wrapped("\033[31mFAIL: this GPU gave wrong r\xc3\xa9sults, so do not\033[0m",
                   "\033[31mFAIL: this GPU gave wrong r\xc3\xa9sults, so do\n  not\033[0m");
    const char *command = "  Replay:   gpuvet --device 0 --seed 1 --size 8M\n";
    expect_wrapped(command, command);
}

static void wrapping_changes_only_spaces(void **state)
{
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 5000; round++) {
        char text[400] = {0};
        size_t rarity = 2 + random_below(&seed, 40);
        for (size_t i = random_below(&seed, sizeof text); i-- > 0;) {
            const char *choices = random_below(&seed, rarity) ? "abcdefgh" : "       \n";
            text[i] = choices[random_below(&seed, 8)];
        }
        char *wrapped = gv_wrap_text(text, strlen(text), 38 + random_below(&seed, 20));
        assert_true(strlen(wrapped) <= 3 * strlen(text));
        const char *before = text;
        const char *after = wrapped;
        do {
            before += strspn(before, " \n");
            after += strspn(after, " \n");
            assert_int_equal(*before++, *after);
        } while (*after++);
        free(wrapped);
    }
}

static gpuvet_progress busy_card(const gpuvet_device_info *device, uint32_t count)
{
    return (gpuvet_progress){
        .position = device->index,
        .device_count = count,
        .device = device,
        .activity = "memory.walk32-ones",
        .pass = 2,
        .fraction = 0.5,
        .seconds_left = 83,
        .bytes_per_second = 2981e9,
        .celsius = 61,
        .watts = 410,
        .core_mhz = 1980,
        .memory_mhz = 2619,
        .link_width = 16,
    };
}

/* What a terminal would show of a frame. */
static void visible_text(const char *frame, char *text)
{
    for (; *frame; frame++) {
        if (*frame == '\033') {
            frame += 2 + strspn(frame + 2, "0123456789");
        } else if (*frame != '\r') {
            *text++ = *frame;
        }
    }
    *text = '\0';
}

static void expect_display(const gpuvet_progress *update, unsigned columns, const char *expected)
{
    struct gv_progress progress = {0};
    assert_true(gv_progress_update(&progress, update));
    char frame[GV_FRAME_SIZE];
    gv_progress_draw(&progress, (struct gv_screen){columns, 24, true}, frame);
    gv_progress_finish(&progress);
    char text[GV_FRAME_SIZE];
    visible_text(frame, text);
    assert_string_equal(text, expected);
}

static void a_narrow_line_keeps_what_matters_most(void **state)
{
    (void)state;
    gpuvet_device_info device = {.type = GPUVET_DEVICE_DISCRETE, .name = "card"};
    gpuvet_progress update = busy_card(&device, 1);
    expect_display(&update, 120,
                   "[#########################-------------------------]   50%  1:23 left  pass 2\n"
                   "GPU 0  memory.walk32-ones        2981 GB/s  0 errors  61 C  410 W  1980 MHz"
                   "  2619 MHz memory  x16");
    update.errors = 1;
    expect_display(&update, 46,
                   "[############------------]   50%  1:23 left\n"
                   "GPU 0  memory.walk32-ones  2981 GB/s  1 error");
    expect_display(&update, 20, "[##---]   50%\nGPU 0  1 error");
}

static void unknown_readings_are_left_out(void **state)
{
    (void)state;
    gpuvet_device_info device = {.type = GPUVET_DEVICE_SOFTWARE, .name = "cpu"};
    gpuvet_progress update = busy_card(&device, 1);
    update.celsius = update.watts = update.core_mhz = update.memory_mhz = (double)NAN;
    update.link_width = update.ecc_errors = update.seconds_left = update.fraction = (double)NAN;
    update.bytes_per_second = 3.25e9 + 1;
    update.pass = 1;
    expect_display(&update, 72,
                   "[--------------------------------------------------]    0%\n"
                   "device 0  memory.walk32-ones         3.3 GB/s  0 errors");
}

static void a_followed_rate_outlasts_the_speed(void **state)
{
    (void)state;
    gpuvet_device_info device = {.type = GPUVET_DEVICE_DISCRETE, .name = "card"};
    gpuvet_progress update = busy_card(&device, 1);
    update.activity = "stress.memory";
    update.errors = 16620;
    update.followed_bytes = 1 << 30;
    update.wrong_words_per_second = 310.2;
    update.trend = GPUVET_TREND_FALLING;
    expect_display(&update, 52,
                   "[###############---------------]   50%  1:23 left\n"
                   "GPU 0  stress.memory  16620 errors  310/s falling");
}

static void the_stress_profile_has_a_panel(void **state)
{
    (void)state;
    gpuvet_device_info device = {.type = GPUVET_DEVICE_DISCRETE, .name = "card"};
    gpuvet_progress update = busy_card(&device, 1);
    update.activity = "stress.memory";
    update.tracks_clocks = update.slowed = true;
    update.errors = 2;
    update.hotspot_celsius = 80;
    update.memory_celsius = 72;
    update.fan_percent = 45;
    update.fan_rpm = update.volts = (double)NAN;
    update.seconds_since_error = 75.9;
    update.stress_bytes_per_second = 2550e9;
    update.best_bytes_per_second = 3000e9;
    update.clock_step = 3;
    update.clock_step_seconds = 41;
    expect_display(&update, 80,
                   "[#########################-------------------------]   50%  1:23 left  pass 2\n"
                   "GPU 0  stress.memory             2981 GB/s  2 errors\n"
                   "  Clocks  core 1980 MHz  memory 2619 MHz  step 3 for 0:41\n"
                   "  Heat    GPU 61 C  hotspot 80 C  memory 72 C  fan 45%  410 W\n"
                   "  Speed   85.0% of the best so far  2550 of 3000 GB/s  slowed\n"
                   "  Errors  the last was 1:15 ago");
}

static void every_frame_fits_its_screen(void **state)
{
    (void)state;
    uint64_t seed = 6;
    for (int round = 0; round < 1000; round++) {
        struct gv_progress progress = {0};
        uint32_t count = 1 + (uint32_t)random_below(&seed, round % 10 ? 8 : 100);
        for (uint32_t i = 0; i < count; i++) {
            gpuvet_device_info device = {.index = i, .name = "\033[2J"};
            gpuvet_progress update = busy_card(&device, count);
            update.activity = i % 2 ? "shader.geometry.f64.normalize-fullrange.w4" : "\033[2J\n";
            update.errors = next_random(&seed) >> 8 >> random_below(&seed, 56);
            update.ecc_errors = (double)random_below(&seed, 3);
            update.throttled = random_below(&seed, 2);
            update.tracks_clocks = round % 3 == 0;
            update.slowed = round % 2;
            update.finished = random_below(&seed, 8) == 0;
            update.fraction = (double)random_below(&seed, 14) / 10 - 0.2;
            update.seconds_left = (double)(next_random(&seed) >> random_below(&seed, 64));
            assert_int_equal(gv_progress_update(&progress, &update), i + 1 == count);
        }
        struct gv_screen screen = {.columns = 1 + (unsigned)random_below(&seed, 300)};
        screen.rows = 1 + (unsigned)random_below(&seed, 120);
        screen.color = random_below(&seed, 2);
        char frame[GV_FRAME_SIZE];
        gv_progress_draw(&progress, screen, frame);
        gv_progress_finish(&progress);
        assert_null(strstr(frame, "\033[2J"));
        assert_true(screen.color || !strstr(frame, GV_STYLE_RESET));

        char text[GV_FRAME_SIZE];
        visible_text(frame, text);
        unsigned breaks = 0;
        for (const char *line = text; line; line = strchr(line, '\n')) {
            breaks += *line == '\n';
            line += *line == '\n';
            assert_true(strcspn(line, "\n") < screen.columns);
        }
        assert_true(breaks < screen.rows);
        const char *last_sequence = strrchr(frame, '\033');
        assert_int_equal(strtoul(last_sequence + 2, NULL, 10), breaks);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(control_characters_are_spelled_out),
        cmocka_unit_test(any_bytes_become_printable_utf8),
        cmocka_unit_test(long_lines_break_under_their_text),
        cmocka_unit_test(wrapping_changes_only_spaces),
        cmocka_unit_test(a_narrow_line_keeps_what_matters_most),
        cmocka_unit_test(unknown_readings_are_left_out),
        cmocka_unit_test(a_followed_rate_outlasts_the_speed),
        cmocka_unit_test(the_stress_profile_has_a_panel),
        cmocka_unit_test(every_frame_fits_its_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
