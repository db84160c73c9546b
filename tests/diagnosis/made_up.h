/* Made-up results of a device with a region of 8 MiB. */
#ifndef TESTS_DIAGNOSIS_MADE_UP_H
#define TESTS_DIAGNOSIS_MADE_UP_H

#include "diagnosis/diagnosis.h"
#include "support/unit.h"

#define REGION_BYTES (8 * GV_MIB)

/* The test's state is a struct gv_device_result. */
#define DEVICE_TEST(test) cmocka_unit_test_setup_teardown(test, create_device, destroy_device)
int create_device(void **state);
int destroy_device(void **state);

/* A test that has passed, so far, after two sweeps or 1000 cases. */
struct gv_test_result *add_test(struct gv_device_result *device, const char *name,
                                enum gv_test_kind kind);

/* Counts and samples the word as a run would. One that is stuck fails its recheck in the same bits,
 * unless it says otherwise. */
void add_wrong_word(struct gv_test_result *test, struct gv_word_error word);

void add_wrong_cases(struct gv_test_result *test, uint64_t count, enum gv_repeat repeats);

/* Diagnoses, and checks the kinds in order, as "link,ecc", and that each finding is whole. */
void assert_diagnosis(struct gv_device_result *device, const char *kinds);
void assert_mentions(const char *text, const char *part);

#endif
