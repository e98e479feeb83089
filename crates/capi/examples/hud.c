// Drives the HUD of the `game` example from C, and writes its last frame as a PAM picture.
//
//   cargo build --release -p acetate-capi
//   cc crates/capi/examples/hud.c -I crates/capi/include target/release/libacetate_c.a -lm -o hud
//   ./hud crates/acetate/examples/game/ui.swf hud.pam

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "acetate.h"

enum { WIDTH = 1280, HEIGHT = 720, MAP = 32 };
static const AcetateHandle ROOT = {{0, 0}};
static uint8_t file[1 << 20], pixels[HEIGHT][WIDTH][4], map[MAP][MAP][4];

static void check(AcetateStatus status) {
    if (status != ACETATE_OK) {
        fprintf(stderr, "%s\n", acetate_last_error());
        exit(1);
    }
}

static void on_call(void *user, const char *name, const AcetateValue *args, size_t count, AcetateValue *result) {
    (void)user, (void)args, (void)count;
    printf("the UI calls %s\n", name);
    if (strcmp(name, "bestScore") == 0) *result = (AcetateValue){.kind = ACETATE_VALUE_NUMBER, .number = 1200};
}

int main(int argc, char **argv) {
    FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!in) return fputs("usage: hud UI.swf OUT.pam\n", stderr), 2;
    size_t size = fread(file, 1, sizeof file, in);
    fclose(in);

    AcetateMovie *movie;
    AcetatePlayer *player;
    AcetateRenderer *renderer;
    check(acetate_movie_new(file, size, NULL, &movie));
    check(acetate_player_new(movie, NULL, &(AcetateHost){.call = on_call}, &player));
    check(acetate_renderer_new(1, &renderer));
    check(acetate_renderer_set_compositing(renderer, ACETATE_COMPOSITING_OVERLAY));
    check(acetate_player_advance(player, 0));

    // Press Play with the gamepad.
    check(acetate_player_gamepad(player, ACETATE_GAMEPAD_DOWN, NULL));
    check(acetate_player_gamepad(player, ACETATE_GAMEPAD_ACTIVATE, NULL));

    AcetateHandle score;
    check(acetate_instance_find(player, ROOT, "hud.score.value", &score));
    check(acetate_instance_call(player, ROOT, "setHull", &(AcetateValue){.kind = ACETATE_VALUE_NUMBER, .number = 0.6}, 1, NULL));
    for (int y = 0; y < MAP; y++)
        for (int x = 0; x < MAP; x++) memcpy(map[y][x], (uint8_t[]){0, (uint8_t)(4 * x), (uint8_t)(4 * y), 255}, 4);
    check(acetate_player_replace_bitmap(player, "Minimap", &map[0][0][0], MAP, MAP));

    AcetateCanvas canvas = {.pixels = &pixels[0][0][0], .width = WIDTH, .height = HEIGHT, .stride = sizeof pixels[0]};
    for (int frame = 0; frame < 4; frame++) {
        char text[16];
        snprintf(text, sizeof text, "%d", frame / 2 * 100);
        check(acetate_instance_set_text(player, score, text));
        check(acetate_player_advance(player, 1.0 / 60));

        // A game would upload just these rectangles to its texture.
        const AcetateRect *changed;
        size_t count;
        check(acetate_renderer_update(renderer, player, &canvas, &changed, &count));
        for (size_t i = 0; i < count; i++) printf("frame %d: upload %s\n", frame, changed[i].width == WIDTH ? "all" : "a part");
    }

    acetate_renderer_free(renderer);
    acetate_player_free(player);
    acetate_movie_free(movie);

    FILE *out = fopen(argv[2], "wb");
    if (!out) return perror(argv[2]), 1;
    fprintf(out, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT);
    return (fwrite(pixels, sizeof pixels, 1, out) != 1) | fclose(out);
}
