#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_spirv_intrinsics : require

// Structs in the layout STD140, STD430 or SCALAR. READ, WRITE, COPY_MEMORY or LOGICAL chooses the
// accesses. The last has the loads and stores of whole structs, which from Vulkan 1.2 on go through
// OpCopyLogical.

#if defined(STD140)
#define LAYOUT std140
#define PADDING(std140_bytes, std430_bytes, scalar_bytes) (SLOT_BYTES - std140_bytes) / 16
#elif defined(STD430)
#define LAYOUT std430
#define PADDING(std140_bytes, std430_bytes, scalar_bytes) (SLOT_BYTES - std430_bytes) / 4
#else
#define LAYOUT scalar
#define PADDING(std140_bytes, std430_bytes, scalar_bytes) (SLOT_BYTES - scalar_bytes) / 4
#endif

#include "slots.glsl"

// Each struct has a macro that applies X to its scalars in order. Indices are constant once loops
// are unrolled if `one` is, and else differ between invocations for all that the compiler knows.
// clang-format off
#define EACH(i, count) for (uint i = 0u; i < count * one; i++)

struct Vectors { float a; vec3 b; uint c; vec2 d; ivec3 e; uvec2 f; vec4 g; };
#define VECTORS(X, r)                                                                              \
    X(r.a); EACH(i, 3) X(r.b[i]); X(r.c); EACH(i, 2) X(r.d[i]); EACH(i, 3) X(r.e[i]);              \
    EACH(i, 2) X(r.f[i]); EACH(i, 4) X(r.g[i])

struct Arrays { uint a[3]; vec2 b[2]; vec3 c[2]; float d; uint e[2][2]; };
#define ARRAYS(X, r)                                                                               \
    EACH(i, 3) X(r.a[i]); EACH(i, 2) EACH(j, 2) X(r.b[i][j]); EACH(i, 2) EACH(j, 3) X(r.c[i][j]);  \
    X(r.d); EACH(i, 2) EACH(j, 2) X(r.e[i][j])

struct Small { uint a; };
struct Inner { float a; vec2 b; };
struct Middle { vec3 a; Small b; Inner c[2]; };
struct Nested { uint a; Small b; uint c; Middle d; float e; };
#define NESTED(X, r)                                                                               \
    X(r.a); X(r.b.a); X(r.c); EACH(i, 3) X(r.d.a[i]); X(r.d.b.a);                                  \
    EACH(i, 2) { X(r.d.c[i].a); EACH(j, 2) X(r.d.c[i].b[j]); } X(r.e)

struct Columns { float a; mat2 b[2]; mat2x3 c; mat3x2 d; };
struct Rows { float a; mat2 b[2]; mat2x3 c; mat3x2 d; };
#define MATRICES(X, r)                                                                             \
    X(r.a); EACH(i, 2) EACH(j, 2) EACH(k, 2) X(r.b[i][j][k]);                                      \
    EACH(i, 2) EACH(j, 3) X(r.c[i][j]); EACH(i, 3) EACH(j, 2) X(r.d[i][j])

void put(uint value) { put_word(value); }
void put(int value) { put_word(uint(value)); }
void put(float value) { put_word(floatBitsToUint(value)); }
void take(out uint value) { value = take_word(); }
void take(out int value) { value = int(take_word()); }
void take(out float value) { value = uintBitsToFloat(take_word()); }

#define LOAD_CASE(Record, name, SCALARS)                                                           \
    case LOAD: {                                                                                   \
        const uint one = 1u;                                                                       \
        Record record = name##_in[uniform_slot()].record;                                          \
        SCALARS(put, record);                                                                      \
        break;                                                                                     \
    }

#define STORE_CASE(Record, name, SCALARS)                                                          \
    case STORE: {                                                                                  \
        const uint one = 1u;                                                                       \
        Record record;                                                                             \
        SCALARS(take, record);                                                                     \
        name##_out[own_slot()].record = record;                                                    \
        break;                                                                                     \
    }

#define DYNAMIC_CASE(ACCESS, X, slots, which, SCALARS)                                             \
    case ACCESS: {                                                                                 \
        uint one = min(push.count + gl_LocalInvocationIndex, 1u);                                  \
        uint slot = which;                                                                         \
        SCALARS(X, slots[slot].record);                                                            \
        break;                                                                                     \
    }

#if defined(LOGICAL)
#define CASES(Record, name, SCALARS)                                                               \
    LOAD_CASE(Record, name, SCALARS)                                                               \
    STORE_CASE(Record, name, SCALARS)
#elif defined(READ)
#define CASES(Record, name, SCALARS)                                                               \
    LOAD_CASE(Record, name, SCALARS)                                                               \
    DYNAMIC_CASE(GATHER, put, name##_in, chosen_slot(), SCALARS)
#elif defined(WRITE)
#define CASES(Record, name, SCALARS)                                                               \
    STORE_CASE(Record, name, SCALARS)                                                              \
    DYNAMIC_CASE(SCATTER, take, name##_out, own_slot(), SCALARS)
#elif defined(COPY_MEMORY)
#define CASES(Record, name, SCALARS)                                                               \
    case COPY:                                                                                     \
        copy_memory(name##_out[own_slot()].record, name##_in[chosen_slot()].record);               \
        work++;                                                                                    \
        break;
#endif

#define RECORD(Record, name, SCALARS, order, padding_count)                                        \
    struct Record##Slot { Record record; uint padding[padding_count]; };                           \
    BLOCKS(Record##Slot, name, order)                                                              \
    spirv_instruction(id = 63)                                                                     \
    void copy_memory(spirv_by_reference Record target, spirv_by_reference Record source);          \
    void access_##name(uint access)                                                                \
    {                                                                                              \
        switch (access) {                                                                          \
            CASES(Record, name, SCALARS)                                                           \
        }                                                                                          \
    }

RECORD(Vectors, vectors, VECTORS, column_major, PADDING(96, 96, 64))
RECORD(Arrays, arrays, ARRAYS, column_major, PADDING(192, 96, 72))
RECORD(Nested, nested, NESTED, column_major, PADDING(128, 80, 56))
RECORD(Columns, columns, MATRICES, column_major, PADDING(160, 112, 84))
RECORD(Rows, rows, MATRICES, row_major, PADDING(160, 96, 84))

void main()
{
    uint access = push.operation & ACCESS_MASK;
    switch (push.operation >> 3) {
    case 0u: access_vectors(access); break;
    case 1u: access_arrays(access); break;
    case 2u: access_nested(access); break;
    case 3u: access_columns(access); break;
    case 4u: access_rows(access); break;
    }
    finish();
}
// clang-format on
