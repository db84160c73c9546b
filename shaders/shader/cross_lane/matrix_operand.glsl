// What matrix.comp does with one of its matrices: load_NAME(), operate_NAME() and store_NAME().
// Define NAME, FORMAT, ROWS, COLUMNS, Matrix and STAGED_ELEMENTS first; this undefines them.

#define Element OF(TYPE_, FORMAT)
#define ELEMENT_COUNT (ROWS * COLUMNS)
#define PER_WORD uint(32 / FORMAT.bits)
#define STAGED OF(staged_, NAME)

// Does what it is given by rows or by columns, which must be a constant.
#define EITHER_WAY(FUNCTION, matrix, array, first, stride)                                         \
    if (by_columns) {                                                                              \
        FUNCTION(matrix, array, first, stride, BY_COLUMNS);                                        \
    } else {                                                                                       \
        FUNCTION(matrix, array, first, stride, BY_ROWS);                                           \
    }

// In shared memory a line is a row or a column, and the padding comes before each.
#define LINE_LENGTH uint(by_columns ? ROWS : COLUMNS)
#define LINE_COUNT uint(by_columns ? COLUMNS : ROWS)
#define PADDING (has(PADDED) ? PADDING_WORDS * PER_WORD : 0u)
#define STRIDE (LINE_LENGTH + PADDING)

#ifdef WITH_SHARED
shared Element STAGED[STAGED_ELEMENTS];
#endif

Element OF(element_of_, NAME)(uint word, uint place)
{
    uvec2 words = uvec2(word >> place % PER_WORD * FORMAT.bits, 0u);
    return OF(FROM_, FORMAT)(words);
}

Matrix OF(load_, NAME)(uint slot, bool by_columns)
{
    Matrix matrix;
#ifdef WITH_SHARED
    if (has(IN_SHARED)) {
        for (uint i = gl_LocalInvocationIndex; i < ELEMENT_COUNT; i += gl_WorkGroupSize.x) {
            uint line = i / LINE_LENGTH;
            uint place = i % LINE_LENGTH;
            uint word = inputs[input_at(slot) + line * push.count + place / PER_WORD];
            STAGED[PADDING + line * STRIDE + place] = OF(element_of_, NAME)(word, place);
        }
        barrier();
        EITHER_WAY(LOAD_ELEMENTS, matrix, STAGED, PADDING, STRIDE)
        return matrix;
    }
#endif
    EITHER_WAY(LOAD_WORDS, matrix, inputs, input_at(slot), push.count)
    return matrix;
}

Matrix OF(load_rows_, NAME)(uint slot)
{
    Matrix matrix;
    LOAD_WORDS(matrix, inputs, input_at(slot), push.count, BY_ROWS);
    return matrix;
}

void OF(store_, NAME)(Matrix matrix, uint slot, bool by_columns)
{
#ifdef WITH_SHARED
    if (has(IN_SHARED)) {
        barrier();
        if (is_storing_subgroup()) {
            EITHER_WAY(STORE_ELEMENTS, matrix, STAGED, PADDING, STRIDE)
        }
        barrier();
        uint first = gl_LocalInvocationIndex * PER_WORD;
        for (uint line = 0u; first < LINE_LENGTH && line < LINE_COUNT; line++) {
            uint word = 0u;
            for (uint i = 0u; i < PER_WORD && first + i < LINE_LENGTH; i++) {
                Element element = STAGED[PADDING + line * STRIDE + first + i];
                word |= OF(WORDS_, FORMAT)(element).x << i * FORMAT.bits;
            }
            store_output(slot * LINES + line, word);
        }
        return;
    }
#endif
    if (is_storing_subgroup()) {
        EITHER_WAY(STORE_WORDS, matrix, outputs, output_at(slot), push.count)
    }
}

#ifdef WITH_SHARED
// The operations on one matrix, or on two of a kind. A scalar is the second's first element.
Matrix OF(operate_, NAME)(Matrix x, uint slot)
{
    Matrix y = OF(load_rows_, NAME)(SECOND + slot);
    Element scalar = OF(element_of_, NAME)(inputs[input_at(SECOND + slot)], 0u);
    switch (push.operation) {
    case ELEMENTS:
        for (int i = 0; i < HELD(x); i += 2) {
            x[i] = y[i];
        }
        // The compiler cannot know these indices.
        for (int i = int(min(push.count, 1u)); i < HELD(x); i += 2) {
            x[i] = y[i];
        }
        break;
#ifdef WITH_ARITHMETIC
#define ELEMENT_WISE(code, value)                                                                  \
    case code:                                                                                     \
        EACH(ELEMENT_COUNT) AT(x) = value;                                                         \
        break
        ELEMENT_WISE(ADD, AT(x) + AT(y));
        ELEMENT_WISE(SUB, AT(x) - AT(y));
#ifndef NV_FORM
        ELEMENT_WISE(MUL, AT(x) * AT(y));
#endif
        ELEMENT_WISE(DIV, AT(x) / AT(y));
        ELEMENT_WISE(NEGATE, -AT(x));
        ELEMENT_WISE(SCALE, AT(x) * scalar);
        ELEMENT_WISE(FILL, MAKE(Matrix, FORMAT, scalar));
#endif
    }
    return x;
}
#endif

#undef NAME
#undef FORMAT
#undef ROWS
#undef COLUMNS
#undef Matrix
#undef STAGED_ELEMENTS
