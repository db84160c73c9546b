// The operations on a matrix of COLUMNS x ROWS components of the type T. PREFIX is that of T's
// vectors and matrices, such as f16.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "floats.glsl"

// The rows of src/suites/shader/float/matrix.c.
const uint TIMES_SCALAR = 0u, TIMES_VECTOR = 1u, VECTOR_TIMES = 2u, TIMES_MATRIX = 3u;
const uint OUTER_PRODUCT = 4u, TRANSPOSE = 5u, DETERMINANT = 6u, INVERSE = 7u;

#define PASTE_VECTOR(prefix, lanes) prefix##vec##lanes
#define PASTE_MATRIX(prefix, columns, rows) prefix##mat##columns##x##rows
#define VECTOR(prefix, lanes) PASTE_VECTOR(prefix, lanes)
#define MATRIX(prefix, columns, rows) PASTE_MATRIX(prefix, columns, rows)

#define Column VECTOR(PREFIX, ROWS)
#define Row VECTOR(PREFIX, COLUMNS)
#define Matrix MATRIX(PREFIX, COLUMNS, ROWS)
#define Transposed MATRIX(PREFIX, ROWS, COLUMNS)
#define Square MATRIX(PREFIX, ROWS, ROWS)

#define MATRIX_ACCESS(type, column_type, columns)                                                  \
    void load(out type matrix)                                                                     \
    {                                                                                              \
        for (int i = 0; i < columns; i++) {                                                        \
            column_type column;                                                                    \
            load(column);                                                                          \
            matrix[i] = column;                                                                    \
        }                                                                                          \
    }                                                                                              \
    void store(type matrix)                                                                        \
    {                                                                                              \
        for (int i = 0; i < columns; i++) {                                                        \
            store(matrix[i]);                                                                      \
        }                                                                                          \
    }

MATRIX_ACCESS(Matrix, Column, COLUMNS)
#if COLUMNS != ROWS
MATRIX_ACCESS(Transposed, Row, ROWS)
MATRIX_ACCESS(Square, Column, ROWS)
#endif

// Where the first operand is a column, the second begins after it.
void run_on_column(Column a)
{
    loaded_planes = ROWS;
    Matrix b;
    load(b);
    if (push.operation == VECTOR_TIMES) {
        store(a * b);
    } else {
        Row row;
        loaded_planes = ROWS;
        load(row);
        store(outerProduct(a, row));
    }
}

void main()
{
    Matrix a;
    Transposed b;
    load(a);
    load(b);
    // clang-format off
    switch (push.operation) {
    case TIMES_SCALAR: store(a * b[0][0]); break;
    case TIMES_VECTOR: store(a * b[0]); break;
    case TIMES_MATRIX: store(a * b); break;
    case TRANSPOSE: store(transpose(a)); break;
#if COLUMNS == ROWS
    case DETERMINANT: store(determinant(a)); break;
    case INVERSE: store(inverse(a)); break;
#endif
    case VECTOR_TIMES:
    case OUTER_PRODUCT: run_on_column(a[0]); break;
    }
    // clang-format on
    leave_receipt();
}
