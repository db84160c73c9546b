// The device's side of src/harness/cases/chunk.h. Define WORD, the type of the planes, first.
//
// Little but 32-bit addition and multiplication is needed to load, store and leave a receipt. So a
// compiler that gets another operator wrong fails that operator's tests, not every receipt.

// A shader may give the arguments' 28 bytes other members.
#ifndef ARGUMENTS
#define ARGUMENTS uint arguments[7];
#endif

layout(push_constant) uniform Push
{
    uint nonce;
    uint operation;
    uint count;
    ARGUMENTS
}
push;

layout(std430, binding = 0) readonly buffer Inputs
{
    WORD inputs[];
};

layout(std430, binding = 1) writeonly buffer Outputs
{
    WORD outputs[];
};

layout(std430, binding = 2) writeonly buffer Receipts
{
    uint receipts[];
};

#ifndef CASE_INDEX
#define CASE_INDEX gl_GlobalInvocationID.x
#endif

uint work = 0u;

WORD load_input(uint plane)
{
    return inputs[plane * push.count + CASE_INDEX];
}

void store_output(uint plane, WORD word)
{
    outputs[plane * push.count + CASE_INDEX] = word;
}

// Stores an output, and counts it as a unit of work.
void store_result(uint plane, WORD word)
{
    store_output(plane, word);
    work++;
}

void leave_receipt()
{
    receipts[CASE_INDEX] = push.nonce + work;
}
