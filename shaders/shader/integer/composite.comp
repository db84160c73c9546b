// shader.composite.*, for components of TYPE. What needs SPIR-V 1.4 is built apart.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_null_initializer : require

#define INPUT_PLANES 12
#define OUTPUT_PLANES 8
#include "table.glsl"

#define T VECTOR(TYPE, 1)
#define V(n) VECTOR(TYPE, n)

// As in src/suites/shader/integer/composite.c.
const uint SHUFFLE = 0u, EXTRACT_DYNAMIC = 1u, INSERT_DYNAMIC = 2u, EXTRACT_ONE = 3u,
           INSERT_ONE = 4u, CONSTRUCT = 5u, COPY = 6u, SELECT = 7u, FILL_UNDEFINED = 8u, ARRAY = 9u,
           STRUCT = 10u, ARRAY_LOAD = 11u, ARRAY_STORE = 12u, NULL_ARRAY = 13u, TABLE = 14u,
           SELECT_VECTOR = 15u, SELECT_STRUCT = 16u, COPY_LOGICAL = 17u, LOGICAL_AND = 18u,
           LOGICAL_OR = 19u, LOGICAL_NOT = 20u, LOGICAL_EQ = 21u, LOGICAL_NE = 22u, ANY = 23u,
           ALL = 24u;

// clang-format off
struct Inner { V(2) pair; T list[2]; };
struct Outer { T first; Inner inner; };
struct Twin { V(2) pair; T list[2]; };
struct Eight { T list[8]; };

// glslang would keep most of these in variables, and use access chains.
#define LITERAL spirv_literal int
spirv_instruction(id = 1) V(3) undefined();
spirv_instruction(id = 79) V(2) shuffle(V(4) a, V(3) b, LITERAL x, LITERAL y);
spirv_instruction(id = 79) V(3) shuffle(V(4) a, V(3) b, LITERAL x, LITERAL y, LITERAL z);
spirv_instruction(id = 79) V(4) shuffle(V(4) a, V(3) b, LITERAL x, LITERAL y, LITERAL z, LITERAL w);
spirv_instruction(id = 80) V(4) construct(T a, V(2) b, T c);
spirv_instruction(id = 81) T extract(V(4) a, LITERAL i);
spirv_instruction(id = 81) T extract(T a[4], LITERAL i);
spirv_instruction(id = 81) T extract(Outer a, LITERAL i);
spirv_instruction(id = 81) T extract(Outer a, LITERAL i, LITERAL j, LITERAL k);
spirv_instruction(id = 82) V(3) insert(T a, V(3) b, LITERAL i);
spirv_instruction(id = 82) V(4) insert(T a, V(4) b, LITERAL i);
spirv_instruction(id = 82) T[4] insert(T a, T b[4], LITERAL i);
spirv_instruction(id = 82) Outer insert(T a, Outer b, LITERAL i, LITERAL j, LITERAL k);
spirv_instruction(id = 83) V(4) copy(V(4) a);
spirv_instruction(id = 83) Outer copy(Outer a);
spirv_instruction(id = 169) V(4) select_whole(bool condition, V(4) a, V(4) b);
spirv_instruction(id = 169) Inner select_whole(bool condition, Inner a, Inner b);
spirv_instruction(id = 400) Twin copy_logical(Inner a);

#define DECLARE_DYNAMIC(n)                                                                         \
    spirv_instruction(id = 77) T extract_dynamic(V(n) a, uint i);                                  \
    spirv_instruction(id = 78) V(n) insert_dynamic(V(n) a, T b, uint i);
DECLARE_DYNAMIC(2) DECLARE_DYNAMIC(3) DECLARE_DYNAMIC(4)

#define DECLARE_BY_LANE(n)                                                                         \
    spirv_instruction(id = 164) VECTOR(b, n) logical_equal(VECTOR(b, n) x, VECTOR(b, n) y);        \
    spirv_instruction(id = 165) VECTOR(b, n) logical_unequal(VECTOR(b, n) x, VECTOR(b, n) y);      \
    spirv_instruction(id = 166) VECTOR(b, n) logical_or(VECTOR(b, n) x, VECTOR(b, n) y);           \
    spirv_instruction(id = 167) VECTOR(b, n) logical_and(VECTOR(b, n) x, VECTOR(b, n) y);          \
    spirv_instruction(id = 168) VECTOR(b, n) logical_not(VECTOR(b, n) x);                          \
    spirv_instruction(id = 169) V(n) select_lanes(VECTOR(b, n) condition, V(n) x, V(n) y);
DECLARE_BY_LANE(1) DECLARE_BY_LANE(3) DECLARE_BY_LANE(4)
    // clang-format on

    V(4) through_array(V(4) a, T b)
{
    T list[4] = insert(b, T[4](a.x, a.y, a.z, a.w), 2);
    return V(4)(extract(list, 3), extract(list, 2), extract(list, 1), extract(list, 0));
}

V(4) through_struct(T a, V(2) b, V(2) c, T d)
{
    Outer outer = copy(insert(d, Outer(a, Inner(b, T[2](c.x, c.y))), 1, 1, 0));
    return V(4)(extract(outer, 1, 1, 1), extract(outer, 1, 1, 0), extract(outer, 1, 0, 1),
                extract(outer, 0));
}

Inner inner_of(V(4) a)
{
    return Inner(a.xy, T[2](a.z, a.w));
}

void load(out Eight eight)
{
    V(4) a, b;
    load(a);
    load(b);
    eight = Eight(T[8](a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w));
}

void store(Eight eight)
{
    store(V(4)(eight.list[0], eight.list[1], eight.list[2], eight.list[3]));
    store(V(4)(eight.list[4], eight.list[5], eight.list[6], eight.list[7]));
}

void store(Inner inner)
{
    store(V(4)(inner.pair, inner.list[0], inner.list[1]));
}

void store(Twin twin)
{
    store(V(4)(twin.pair, twin.list[0], twin.list[1]));
}

Eight with_element(Eight eight, T value, uint index)
{
    eight.list[index] = value;
    return eight;
}

V(4) null_but_one(T value, uint index)
{
    T list[4] = {};
    list[index] = value;
    return V(4)(list[0], list[1], list[2], list[3]);
}

// clang-format off
#ifdef WITH_TABLE
#define ENTRY(i) T(0x9e3779b97f4a7c15UL * uint64_t(i + 1))
#define FOUR(i) ENTRY(i), ENTRY(i + 1), ENTRY(i + 2), ENTRY(i + 3)
const T table[32] = T[](FOUR(0), FOUR(4), FOUR(8), FOUR(12),
                        FOUR(16), FOUR(20), FOUR(24), FOUR(28));
#endif

#define DYNAMIC(n)                                                                                 \
    CASE_2(CODE(EXTRACT_DYNAMIC, n), V(n), uint, extract_dynamic(a, b))                            \
    CASE_3(CODE(INSERT_DYNAMIC, n), V(n), T, uint, insert_dynamic(a, b, c))
#define SELECTION(n) CASE_3(CODE(SELECT, n), VECTOR(b, n), V(n), V(n), select_lanes(a, b, c))
#define LOGIC(n)                                                                                   \
    CASE_2(CODE(LOGICAL_AND, n), V(n), V(n), logical_and(a, b))                                    \
    CASE_2(CODE(LOGICAL_OR, n), V(n), V(n), logical_or(a, b))                                      \
    CASE_1(CODE(LOGICAL_NOT, n), V(n), logical_not(a))                                             \
    CASE_2(CODE(LOGICAL_EQ, n), V(n), V(n), logical_equal(a, b))                                   \
    CASE_2(CODE(LOGICAL_NE, n), V(n), V(n), logical_unequal(a, b))
#define REDUCTIONS(n) CASE_1(CODE(ANY, n), V(n), any(a)) CASE_1(CODE(ALL, n), V(n), all(a))

void operate()
{
    switch (OPERATION) {
#if defined(ONLY_WHOLE_SELECTION)
    CASE_3(CODE(SELECT_VECTOR, 1), bool, V(4), V(4), select_whole(a, b, c))
    CASE_3(CODE(SELECT_STRUCT, 1), bool, V(4), V(4), select_whole(a, inner_of(b), inner_of(c)))
#elif defined(ONLY_LOGICAL_COPY)
    CASE_1(CODE(COPY_LOGICAL, 1), V(4), copy_logical(inner_of(a)))
#else
    CASE_2(CODE(SHUFFLE, 2), V(4), V(3), shuffle(a, b, 6, 1))
    CASE_2(CODE(SHUFFLE, 3), V(4), V(3), shuffle(a, b, 6, 1, 4))
    CASE_2(CODE(SHUFFLE, 4), V(4), V(3), shuffle(a, b, 6, 1, 4, 3))
    DYNAMIC(2) DYNAMIC(3) DYNAMIC(4)
    CASE_1(CODE(EXTRACT_ONE, 1), V(4), extract(a, 2))
    CASE_2(CODE(INSERT_ONE, 1), T, V(4), insert(a, b, 1))
    CASE_3(CODE(CONSTRUCT, 1), T, V(2), T, construct(a, b, c))
    CASE_1(CODE(COPY, 1), V(4), copy(a))
    SELECTION(1) SELECTION(3) SELECTION(4)
    CASE_3(CODE(FILL_UNDEFINED, 1), T, T, T, insert(c, insert(b, insert(a, undefined(), 2), 0), 1))
    CASE_2(CODE(ARRAY, 1), V(4), T, through_array(a, b))
    CASE_4(CODE(STRUCT, 1), T, V(2), V(2), T, through_struct(a, b, c, d))
    CASE_2(CODE(ARRAY_LOAD, 1), Eight, uint, a.list[b])
    CASE_3(CODE(ARRAY_STORE, 1), Eight, T, uint, with_element(a, b, c))
    CASE_2(CODE(NULL_ARRAY, 1), T, uint, null_but_one(a, b))
#endif
#ifdef WITH_TABLE
    CASE_1(CODE(TABLE, 1), uint, table[a])
#endif
#ifdef WITH_LOGIC
    LOGIC(1) LOGIC(3) LOGIC(4)
    REDUCTIONS(2) REDUCTIONS(3) REDUCTIONS(4)
#endif
    }
}
