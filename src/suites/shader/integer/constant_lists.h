/* The literals of shader.constant.*, for C and for GLSL. Each is cut to the type's bits. One that
 * needs more than 32 has an L, and none in hex has a minus: the languages differ there. */
#ifndef GV_SUITES_SHADER_INTEGER_CONSTANT_LISTS_H
#define GV_SUITES_SHADER_INTEGER_CONSTANT_LISTS_H

/* clang-format off */
#define GV_FOUR(X, f, k0, k1, k2, k3) X(f, k0) X(f, k1) X(f, k2) X(f, k3)
#define GV_EIGHT(X, f, k0, k1, k2, k3, k4, k5, k6, k7)                                             \
    GV_FOUR(X, f, k0, k1, k2, k3) GV_FOUR(X, f, k4, k5, k6, k7)

/* Also the factors. The reciprocals of 7, 14, 19 and 21 need one bit more than a 32-bit word. Those
 * of the factors of 2^n + 1, such as 641, need no shift. Some GPUs multiply in 24 bits. */
#define GV_SMALL_DIVISORS(X, f)                                                                    \
    GV_EIGHT(X, f, 1, 2, 3, 4, 5, 6, 7, 9)                                                         \
    GV_EIGHT(X, f, 10, 11, 14, 15, 16, 17, 19, 21)                                                 \
    GV_EIGHT(X, f, 60, 100, 127, -1, -2, -3, -7, -16)
#define GV_DIVISORS_8(X, f)                                                                        \
    GV_SMALL_DIVISORS(X, f)                                                                        \
    GV_EIGHT(X, f, 8, 12, 13, 25, 28, 31, 32, 33)                                                  \
    GV_EIGHT(X, f, 63, 64, 65, -5, -64, -100, -127, -128)
#define GV_DIVISORS_16(X, f)                                                                       \
    GV_SMALL_DIVISORS(X, f)                                                                        \
    GV_EIGHT(X, f, 255, 256, 257, 641, 1000, 1023, 1024, 1025)                                     \
    GV_EIGHT(X, f, 3600, 10000, 16385, 32767, -256, -1000, -32767, -32768)
#define GV_DIVISORS_32(X, f)                                                                       \
    GV_SMALL_DIVISORS(X, f)                                                                        \
    GV_EIGHT(X, f, 255, 256, 257, 641, 1000, 65535, 65536, 65537)                                  \
    GV_EIGHT(X, f, 86400, 102807, 1000000, 6700417, 0x7fffff, 0x800000, 0xffffff, 0x1000000)       \
    GV_EIGHT(X, f, 715827883, 1000000007, 0x40000001, 0x7fffffff, 0x80000000L, 0x80000001L,        \
             -32768, -65536)
#define GV_DIVISORS_64(X, f)                                                                       \
    GV_SMALL_DIVISORS(X, f)                                                                        \
    GV_EIGHT(X, f, 641, 65537, 274177, 1000000007, 0x7fffffff, 0x80000000L, 0xffffffffL,           \
             0x100000000L)                                                                         \
    GV_EIGHT(X, f, 0x100000001L, 10000000000L, 67280421310721L, 1000000000000000000L,              \
             0x7fffffffffffffffL, 0x8000000000000000L, 0x8000000000000001L, -4294967296L)

/* Also addends, bounds and left operands. AMD's instructions hold -16 to 64, and the bits of 1.0,
 * without a literal word. */
#define GV_SMALL_MASKS(X, f) GV_EIGHT(X, f, 0, 1, 15, 64, 65, -1, -16, -17)
#define GV_MASKS_8(X, f) GV_SMALL_MASKS(X, f) GV_EIGHT(X, f, 2, 16, 0x3c, 0x55, 126, 127, -2, -128)
#define GV_MASKS_16(X, f)                                                                          \
    GV_SMALL_MASKS(X, f)                                                                           \
    GV_EIGHT(X, f, 0xff, 0x100, 0xff0, 0x3c00, 0x5555, 0x7fff, 0x8000, 0xff00)
#define GV_MASKS_32(X, f)                                                                          \
    GV_SMALL_MASKS(X, f)                                                                           \
    GV_EIGHT(X, f, 0xff, 0xff00, 0xffff, 0xffffff, 0x3f800000, 0x7fffffff, 0x80000000L, 0xffff0000L)
#define GV_MASKS_64(X, f)                                                                          \
    GV_SMALL_MASKS(X, f)                                                                           \
    GV_EIGHT(X, f, 0x80000000L, 0xffffffffL, 0x100000000L, 0xffffffff0000L, 0x3ff0000000000000L,   \
             0x7fffffffffffffffL, 0x8000000000000000L, 0xffffffff00000000L)

/* Few, since each is a whole division. None is MIN in any type. */
#define GV_DIVIDENDS(X, f) GV_FOUR(X, f, 1, 100, -1, 1000000007)

/* The offsets and counts of bit fields. */
#define GV_FIELDS(X)                                                                               \
    X(0, 0) X(0, 1) X(0, 8) X(0, 16) X(0, 24) X(0, 31) X(0, 32) X(1, 31) X(4, 4) X(5, 0) X(7, 2)   \
    X(8, 8) X(8, 16) X(8, 24) X(10, 10) X(15, 2) X(16, 8) X(16, 16) X(20, 10) X(23, 8) X(24, 8)    \
    X(30, 2) X(31, 1) X(32, 0)
/* clang-format on */

#endif
