/* The host's references for unit.texture, unit.raster and unit.ray. */
#include "support/unit.h"

#include "base/floats.h"
#include "base/random.h"
#include "suites/unit/blocks.h"
#include "suites/unit/hits.h"
#include "suites/unit/texels.h"
#include "suites/unit/tile.h"

static void assert_texel(gv_decode_block *decode, struct gv_block block, uint32_t texel,
                         uint32_t rgba)
{
    double color[4];
    decode(&block, texel, color);
    uint32_t rounded = 0;
    for (size_t i = 0; i < 4; i++) {
        rounded = rounded << 8 | (uint32_t)lround(255 * color[i]);
    }
    assert_int_equal(rounded, rgba);
}

static void bc1_has_four_colors_or_three_and_a_hole(void **state)
{
    (void)state;
    const struct gv_block red_to_blue = {{0x001ff800, 0xe4}};
    assert_texel(gv_decode_bc1, red_to_blue, 0, 0xff0000ff);
    assert_texel(gv_decode_bc1, red_to_blue, 1, 0x0000ffff);
    assert_texel(gv_decode_bc1, red_to_blue, 2, 0xaa0055ff);
    assert_texel(gv_decode_bc1, red_to_blue, 3, 0x5500aaff);
    const struct gv_block green_to_red = {{0xf80007e0, 0xe4000000}};
    assert_texel(gv_decode_bc1, green_to_red, 14, 0x808000ff);
    assert_texel(gv_decode_bc1, green_to_red, 15, 0);
}

static void bc7_shares_a_last_bit_and_shortens_the_first_index(void **state)
{
    (void)state;
    /* From (255, 1, 1, 1) to (0, 0, 0, 254), with the indices 7, 15 and 0. */
    const struct gv_block block = {{GV_BC7_MODE | 0x7f << 7, 0xff000000, 0xfe}};
    assert_texel(gv_decode_bc7, block, 0, 0x87010178);
    assert_texel(gv_decode_bc7, block, 1, 0x000000fe);
    assert_texel(gv_decode_bc7, block, 2, 0xff010101);
}

static void etc2_splits_either_way_and_clamps(void **state)
{
    (void)state;
    /* (238, 51, 136) with 9 and 29, and (51, 136, 255) with 24 and 80. */
    struct gv_block block = {{0x548f38e3, 0x40014000}};
    assert_texel(gv_decode_etc2, block, 0, 0xf73c91ff);
    assert_texel(gv_decode_etc2, block, 9, 0xd1166bff);
    assert_texel(gv_decode_etc2, block, 2, 0x83d8ffff);
    block.words[0] |= 1 << 24;
    assert_texel(gv_decode_etc2, block, 9, 0x0038afff);
    assert_texel(gv_decode_etc2, block, 2, 0xff50a5ff);
}

/* Its texels 0, 1, 2 and 15 have the weights 0 to 3. */
static struct gv_block astc_block(uint64_t ends)
{
    return (struct gv_block){{GV_ASTC_MODE | (uint32_t)(ends << 17), (uint32_t)(ends >> 15),
                              (uint32_t)(ends >> 47), 0x24000003}};
}

static void astc_reverses_weights_and_contracts_falling_ends(void **state)
{
    (void)state;
    /* From (10, 20, 30, 255) to (200, 220, 240, 55), and the other way. */
    struct gv_block rising = astc_block(UINT64_C(0x37fff01edc14c80a));
    assert_texel(gv_decode_astc, rising, 0, 0x0a141eff);
    assert_texel(gv_decode_astc, rising, 1, 0x485663bd);
    assert_texel(gv_decode_astc, rising, 2, 0x8a9aab79);
    assert_texel(gv_decode_astc, rising, 15, 0xc8dcf037);
    struct gv_block falling = astc_block(UINT64_C(0xff371ef014dc0ac8));
    assert_texel(gv_decode_astc, falling, 0, 0x14191eff);
    assert_texel(gv_decode_astc, falling, 15, 0xdce6f037);
}

static double red_at(const struct gv_texture *texture, uint32_t x, uint32_t y)
{
    struct gv_color_range range = gv_fetch_range(texture, 0, x, y);
    return (range.least[0] + range.most[0]) / 2;
}

static double snapped(double value, uint32_t bits, bool up)
{
    return (floor(value * (1U << bits)) + up) / (1U << bits);
}

/* It has coarse weights, and cuts each step of its arithmetic to 8 bits. */
static double crude_filter(const struct gv_texture *texture, double x, double y, uint32_t ups)
{
    double across = snapped(x - floor(x), texture->subtexel_bits, ups & 1);
    double down = snapped(y - floor(y), texture->subtexel_bits, ups & 2);
    double rows[2];
    for (uint32_t row = 0; row < 2; row++) {
        double left = red_at(texture, (uint32_t)x, (uint32_t)y + row);
        double right = red_at(texture, (uint32_t)x + 1, (uint32_t)y + row);
        rows[row] = floor(255 * (left + across * (right - left))) / 255;
    }
    return floor(255 * (rows[0] + down * (rows[1] - rows[0]))) / 255;
}

static void a_crude_filter_is_allowed_and_none_is_not(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (uint32_t bits = 4; bits <= 8; bits += 4) {
        uint32_t refused = 0;
        for (uint32_t i = 0; i < 4000; i++) {
            struct gv_texture texture = {GV_FORMAT_RGBA8, gv_random32(&random), bits};
            double x = gv_random32(&random) * 0x1p-26;
            double y = gv_random32(&random) * 0x1p-26;
            struct gv_color_range range = gv_filter_range(&texture, (x + 0.5) / GV_TEXTURE_SIDE,
                                                          (y + 0.5) / GV_TEXTURE_SIDE, 0);
            double crude = crude_filter(&texture, x, y, i);
            assert_true(crude >= range.least[0] && crude <= range.most[0]);
            double nearest = red_at(&texture, (uint32_t)lround(x), (uint32_t)lround(y));
            refused += nearest < range.least[0] || nearest > range.most[0];
        }
        assert_true(refused > (bits == 8 ? 3000 : 1000));
    }
}

static void no_sample_is_on_an_edge_and_no_depths_are_close(void **state)
{
    (void)state;
    static struct gv_tile tile;
    for (uint64_t seed = 0; seed < 20; seed++) {
        gv_make_triangles(seed, &tile);
        for (size_t i = 0; i < (size_t)3 * GV_TILE_TRIANGLES; i++) {
            const struct gv_tile_vertex *from = &tile.vertices[i / 3][i % 3];
            const struct gv_tile_vertex *to = &tile.vertices[i / 3][(i + 1) % 3];
            assert_in_range(from->x, 0, GV_TILE_WIDTH * GV_SUBPIXELS);
            assert_in_range(from->y, 0, GV_TILE_HEIGHT * GV_SUBPIXELS);
            for (int32_t x = 2; x < GV_TILE_WIDTH * GV_SUBPIXELS; x += 4) {
                for (int32_t y = 2; y < GV_TILE_HEIGHT * GV_SUBPIXELS; y += 4) {
                    assert_true((to->x - from->x) * (y - from->y) !=
                                (to->y - from->y) * (x - from->x));
                }
            }
            for (size_t other = 0; other < i / 3 * 3; other++) {
                assert_true(fabsf(from->depth - tile.vertices[other / 3][other % 3].depth) > 0.02F);
            }
        }
    }
}

/* A scene that left most samples untouched, saturated or unbounded would test little. */
static void most_samples_are_drawn_and_narrowly_bounded(void **state)
{
    (void)state;
    static struct gv_drawn_tile drawn;
    uint32_t samples = 0;
    uint32_t telling = 0;
    uint32_t exact_sums = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        gv_make_triangles(seed, &drawn.tile);
        gv_draw_tile(&drawn, seed);
        for (size_t i = 0; i < (size_t)GV_TILE_PIXELS * GV_RASTER_SAMPLES; i++, samples++) {
            const struct gv_sample_colors *colors = &drawn.colors[i / 4][i % 4];
            const struct gv_sample_limits *limits = &drawn.tile.limits[i / 4][i % 4];
            telling += colors->channels[GV_REPLACED][3] == 255 &&
                       colors->channels[GV_ADDED][0] < 255 && limits->value.more < 1 << 21 &&
                       limits->depth.more < 1 << 19;
            exact_sums += colors->errors[GV_ADDED] == 0 && colors->errors[GV_BLENDED] > 2;
        }
    }
    assert_true(telling > samples / 2);
    assert_true(exact_sums > samples / 8);
}

/* From `t` lengths of its direction before the place on the triangle, square to the triangle. */
static struct gv_ray ray_to(const struct gv_triangle_grid *grid, struct gv_hit hit)
{
    const struct gv_position *corners =
        &grid->vertices[(size_t)3 * (hit.triangle % GV_MESH_TRIANGLES)];
    double edges[2][3];
    for (size_t i = 0; i < 6; i++) {
        edges[i / 3][i % 3] = (double)corners[1 + i / 3].at[i % 3] - (double)corners->at[i % 3];
    }
    struct gv_ray ray;
    for (size_t i = 0; i < 3; i++) {
        ray.direction[i] = edges[0][(i + 1) % 3] * edges[1][(i + 2) % 3] -
                           edges[0][(i + 2) % 3] * edges[1][(i + 1) % 3];
        ray.origin[i] = (double)grid->offsets[hit.triangle / GV_MESH_TRIANGLES].at[i] +
                        (double)corners->at[i] + hit.weights[0] * edges[0][i] +
                        hit.weights[1] * edges[1][i] - hit.t * ray.direction[i];
    }
    return ray;
}

static void only_a_hit_near_an_edge_may_go_either_way(void **state)
{
    (void)state;
    static struct gv_triangle_grid grid;
    gv_make_triangle_grid(1, &grid);
    const struct gv_hit miss = {.triangle = UINT32_MAX};
    uint32_t hidden = 0;
    for (uint32_t triangle = 0; triangle < GV_SCENE_TRIANGLES; triangle++) {
        const struct gv_hit hit = {triangle, 0.02, {0.25, 0.5}};
        struct gv_ray ray = ray_to(&grid, hit);
        assert_int_equal(gv_trace(&grid, &ray).triangle, triangle);
        assert_true(gv_is_hit_allowed(&grid, &ray, hit));
        const struct gv_hit wrong[] = {
            miss,
            {triangle ^ 1, 0.02, {0.25, 0.5}},
            {triangle ^ GV_MESH_TRIANGLES, 0.02, {0.25, 0.5}},
            {triangle, 0.017, {0.25, 0.5}},
            {triangle, (double)NAN, {0.25, 0.5}},
            {triangle, 0.02, {0.26, 0.5}},
            {triangle, 0.02, {0.25, 0.49}},
        };
        for (size_t i = 0; i < GV_COUNT_OF(wrong); i++) {
            assert_false(gv_is_hit_allowed(&grid, &ray, wrong[i]));
        }

        /* The ray passes just outside, just inside, and well outside. */
        const struct gv_hit edge = {triangle, 0.02, {0, 0.5}};
        ray = ray_to(&grid, (struct gv_hit){triangle, 0.02, {-1e-4, 0.5}});
        struct gv_hit behind = gv_trace(&grid, &ray);
        assert_true(gv_is_hit_allowed(&grid, &ray, edge));
        ray = ray_to(&grid, (struct gv_hit){triangle, 0.02, {1e-4, 0.5}});
        assert_true(gv_is_hit_allowed(&grid, &ray, behind));
        const struct gv_hit outside = {triangle, 0.02, {-0.01, 0.5}};
        ray = ray_to(&grid, outside);
        assert_false(gv_is_hit_allowed(&grid, &ray, outside));

        /* A true hit that is not the nearest. */
        const struct gv_hit distant = {triangle, 8, {0.25, 0.5}};
        ray = ray_to(&grid, distant);
        hidden += !gv_is_hit_allowed(&grid, &ray, distant);
        assert_true(gv_is_hit_allowed(&grid, &ray, gv_trace(&grid, &ray)));
    }
    assert_true(hidden > GV_SCENE_TRIANGLES / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bc1_has_four_colors_or_three_and_a_hole),
        cmocka_unit_test(bc7_shares_a_last_bit_and_shortens_the_first_index),
        cmocka_unit_test(etc2_splits_either_way_and_clamps),
        cmocka_unit_test(astc_reverses_weights_and_contracts_falling_ends),
        cmocka_unit_test(a_crude_filter_is_allowed_and_none_is_not),
        cmocka_unit_test(no_sample_is_on_an_edge_and_no_depths_are_close),
        cmocka_unit_test(most_samples_are_drawn_and_narrowly_bounded),
        cmocka_unit_test(only_a_hit_near_an_edge_may_go_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
