/* Stands in for Windows' graphics kernel, with one adapter. The sizes and offsets of d3dkmthk.h are
 * spelled out here, as a check on the product's. MOCK_DXCORE_<name> replaces an answer. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    INVALID_PARAMETER = -1073741811,
    HANDLE = 0x40000040,
};

static const struct {
    uint32_t type;
    uint32_t size;
    size_t offset;
    const char *name;
    uint64_t value;
} answers[] = {
    {61, 56, 8, "hertz", 2400000000},
    {61, 56, 16, "max_hertz", 2500000000},
    {61, 56, 32, "millivolts", 1050},
    {62, 64, 8, "memory_hertz", 1249000000},
    {62, 64, 16, "max_memory_hertz", 1250000000},
    {62, 64, 48, "rpm", 1500},
    {62, 64, 56, "decicelsius", 655},
    {63, 40, 24, "max_rpm", 3300},
    {63, 40, 28, "throttling_and_damaging", UINT64_C(1000) << 32 | 1100},
    {64, 132, 4, "bios", '1' | '1' << 16 | (uint64_t)'3' << 32},
};

int32_t D3DKMTOpenAdapterFromLuid(uint32_t *words)
{
    words[2] = HANDLE;
    return words[0] == 0xd3d && words[1] == 1 ? 0 : INVALID_PARAMETER;
}

int32_t D3DKMTCloseAdapter(const uint32_t *handle)
{
    return *handle == HANDLE ? 0 : INVALID_PARAMETER;
}

struct query {
    uint32_t handle;
    uint32_t type;
    char *answer;
    uint32_t size;
};

int32_t D3DKMTQueryAdapterInfo(const struct query *query)
{
    int32_t status = INVALID_PARAMETER;
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++) {
        if (query->handle == HANDLE && query->type == answers[i].type &&
            query->size == answers[i].size) {
            char variable[64];
            snprintf(variable, sizeof variable, "MOCK_DXCORE_%s", answers[i].name);
            const char *text = getenv(variable);
            uint64_t value = text ? strtoull(text, NULL, 0) : answers[i].value;
            memcpy(query->answer + answers[i].offset, &value, sizeof value);
            status = 0;
        }
    }
    return status;
}
