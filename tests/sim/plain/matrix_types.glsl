// Takes the place of shaders/shader/cross_lane/matrix_types.glsl on a driver without matrix units.
// Every lane holds the whole of a matrix, by rows. The macros for loads and stores take its size
// and format from where they are used.

#define MATRIX(format, rows, columns, use) OF(TYPE_, format)[32]
#define BY_ROWS false
#define BY_COLUMNS true

// The driver lacks these types too, so their bits travel as integers.
#define bfloat16_t uint16_t
#define floate4m3_t uint8_t
#define floate5m2_t uint8_t
#define uintBitsToBFloat16EXT(bits) (bits)
#define uintBitsToFloate4m3EXT(bits) (bits)
#define uintBitsToFloate5m2EXT(bits) (bits)
#define bfloat16BitsToUintEXT(bits) (bits)
#define floate4m3BitsToUintEXT(bits) (bits)
#define floate5m2BitsToUintEXT(bits) (bits)

#define EACH(count) [[unroll]] for (int e = 0; e < count; e++)
#define AT(matrix) matrix[e]
#define MAKE(Type, format, value) OF(TYPE_, format)(value)
#define HELD(matrix) ELEMENT_COUNT

#define LINE(by_columns) (by_columns ? e % COLUMNS : e / COLUMNS)
#define PLACE(by_columns) (by_columns ? e / COLUMNS : e % COLUMNS)
#define LOAD_ELEMENTS(matrix, array, first, stride, way)                                           \
    EACH(ELEMENT_COUNT) matrix[e] = array[first + LINE(way) * stride + PLACE(way)]
#define STORE_ELEMENTS(matrix, array, first, stride, way)                                          \
    EACH(ELEMENT_COUNT) array[first + LINE(way) * stride + PLACE(way)] = matrix[e]

#define WORD_OF(array, first, stride, way) array[first + LINE(way) * stride + PLACE(way) / PER_WORD]
#define LOAD_WORDS(matrix, array, first, stride, way)                                              \
    EACH(ELEMENT_COUNT)                                                                            \
    matrix[e] = OF(element_of_, NAME)(WORD_OF(array, first, stride, way), PLACE(way))

// A word is stored again with each element that joins it.
#define STORE_WORDS(matrix, array, first, stride, way)                                             \
    uint words[32];                                                                                \
    EACH(ELEMENT_COUNT)                                                                            \
    {                                                                                              \
        uint shift = PLACE(way) % PER_WORD * FORMAT.bits;                                          \
        uint before = shift > 0u ? words[max(e - (way ? COLUMNS : 1), 0)] : 0u;                    \
        words[e] = before | OF(WORDS_, FORMAT)(matrix[e]).x << shift;                              \
        WORD_OF(array, first, stride, way) = words[e];                                             \
    }

#define PROTOTYPES Result multiply_add(Left a, Right b, Sum c);
#define MULTIPLY_ADD(result, a, b, c) result = multiply_add(a, b, c)
