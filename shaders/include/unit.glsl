// What the shaders of the unit tests share: the twin of src/suites/unit/unit.h. A shader defines
// run_step(), which passes every result to check(). Before the #include it may define
//   PERIODIC     if the host works out the checksum: the data then repeats every PHASES steps
//   HAS_START    and start(), which comes before the first step
//   HAS_FINISH   and finish(), which comes after the last, and may call check()
#include "checksum.glsl"

const uint TILE_ROWS = 16;

#include "traffic.glsl"

const uint PHASES = 16;

struct Sample {
    uvec4 head; // the nonce, the operation and two words of operands
    uvec4 operands;
    uvec4 results;
};

layout(binding = 2) writeonly buffer Samples
{
    Sample samples[];
};

// Whose data this invocation has. For a vote it differs between groups, so that a bad lane is
// outvoted even on a device with one core.
uint lane;
uint own_variant;

uint digest = 0;
uint stream = 0;
bool is_sampling; // in one group, up to the end of the first step
uint next_sample;

// The next operand: 32 random bits.
uint next()
{
    stream += 0x9e3779b9u;
    return mix32(stream);
}

void check(uint result)
{
    digest = fold(digest, result);
}

void check(uvec2 results)
{
    check(results.x);
    check(results.y);
}

void check(uvec4 results)
{
    digest = fold_four(digest, results);
}

// Hands an operation to the host, for the workload's judge(). Its results must go to check() too.
void record(uint operation, uvec2 a, uvec2 b, uvec2 c, uvec4 results)
{
    if (is_sampling) {
        samples[next_sample] = Sample(uvec4(push.nonce, operation, a), uvec4(b, c), results);
        next_sample += LANES;
    }
}

// keyed(first + lane) is each lane's seed for the step, and next() starts from there.
void run_step(uint step, uint first);
#ifdef HAS_START
void start();
#endif
#ifdef HAS_FINISH
void finish();
#endif

void main()
{
    if (push.filling != 0) {
        fill_set(TILE_PERIOD);
        return;
    }
#ifdef PERIODIC
    uint shift = 0;
#else
    uint shift = gl_WorkGroupID.x % LANES;
#endif
    lane = gl_LocalInvocationIndex ^ shift;
    own_variant = variant();
    is_sampling = gl_WorkGroupID.x == push.sampler_group;
    next_sample = lane;
    uint base = (own_variant + 1) << 24;
#ifdef HAS_START
    stream = keyed(base - LANES + lane);
    start();
#endif
    uint sum = digest;
    uint traffic = 0;
    for (uint step = 0; step < push.steps; step++, work++) {
#ifdef PERIODIC
        uint phase = step % PHASES;
#else
        uint phase = step;
#endif
        uint first = base + phase * LANES;
        stream = keyed(first + lane);
        digest = 0;
        run_step(phase, first);
        sum = fold(sum, digest);
        is_sampling = false;
        if (push.tiles != 0) {
            traffic = fold(traffic, load_tile(step, lane));
        }
    }
#ifdef HAS_FINISH
    digest = sum;
    finish();
    sum = digest;
#endif
    store_answer(gl_GlobalInvocationID.x ^ shift, work, sum + traffic);
}
