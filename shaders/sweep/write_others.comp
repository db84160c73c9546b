#version 450
// Writes a constant to every word but those that the modulo test keeps, which see no store.
#extension GL_GOOGLE_include_directive : require

#include "sweep.glsl"

// So many groups share their spans, and take the tiles in turn. Where they all run at once, that
// keeps their accesses close together.
layout(constant_id = 4) const uint TEAM = 1;

// A sector is the unit of ECC. Each is written by one instruction.
const uint SECTOR_WORDS = 8;
#define TILE_WORDS (DEPTH * GROUP_SIZE * 4)

layout(binding = 0) writeonly buffer Vectors
{
    uvec4 vectors[];
};

layout(binding = 0) buffer Words
{
    uint words[];
};

// Memory with ECC is slow to write in part, unless the rest is in the cache.
void load_kept(uint tile, uint first_kept)
{
    uint loaded = 0;
    uint kept = first_kept + LANE * push.modulus;
    [[dont_unroll]] for (; kept < TILE_WORDS; kept += GROUP_SIZE * push.modulus)
    {
        loaded |= words[tile + kept];
    }
    await_loads(loaded);
}

// A lane to a word. `kept_bits` marks the kept words of a sector that begins with one.
void write_shared_sectors(uint tile, uint first_kept, uint kept_bits, uint value, inout uint work)
{
    uint word = LANE % SECTOR_WORDS;
    uint kept = first_kept + LANE / SECTOR_WORDS * push.modulus;
    [[dont_unroll]] for (; kept < TILE_WORDS; kept += GROUP_SIZE / SECTOR_WORDS * push.modulus)
    {
        uint place = kept % SECTOR_WORDS;
        bool is_first_in_sector = place < push.modulus;
        if (is_first_in_sector && (kept_bits << place >> word & 1) == 0) {
            words[tile + kept - place + word] = value;
        }
        work += uint(is_first_in_sector);
    }
}

void main()
{
    uint span = this_span();
    uint first_span = span - span % TEAM;
    uint team = min(TEAM, gl_NumWorkGroups.x - first_span);
    uint base = first_span * SPAN_WORDS + span % TEAM * TILE_WORDS;
    uint work = 0;
    uint value = push.key[0] ^ push.invert;
    uint from_tile = distance_to_kept(base);
    uint from_sector = distance_to_kept(base + LANE * 4 / SECTOR_WORDS * SECTOR_WORDS);
    uint tile_step = team * TILE_WORDS % push.modulus;
    uint others_step = (team - 1) * TILE_WORDS % push.modulus;
    uint row_step = GROUP_SIZE * 4 % push.modulus;
    uint kept_bits = kept_among(SECTOR_WORDS);
    begin_group();
    [[dont_unroll]] for (uint done = 0; done < SPAN_WORDS; done += TILE_WORDS)
    {
        uint tile = base + done * team;
        load_kept(tile, from_tile);
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            if (from_sector >= SECTOR_WORDS) {
                vectors[tile / 4 + i * GROUP_SIZE + LANE] = uvec4(value);
                work += 4;
            }
            from_sector = step_on(from_sector, row_step);
        }
        write_shared_sectors(tile, from_tile, kept_bits, value, work);
        from_tile = step_on(from_tile, tile_step);
        from_sector = step_on(from_sector, others_step);
    }
    end_group(span, work);
}
