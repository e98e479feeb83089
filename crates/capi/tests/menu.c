// Drives the menu of crates/acetate/tests/scripts/clik as a game would. It is given the menu and a font library.

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "acetate.h"

#define OK(call) assert((call) == ACETATE_OK)
#define STRING(text) ((AcetateValue){.kind = ACETATE_VALUE_STRING, .string = text})

enum { WIDTH = 300, HEIGHT = 100, QUESTS = 5, KEY_UP = 38, KEY_DOWN = 40, PAD_A = 96 };
static const AcetateHandle ROOT = {{0, 0}};
static const char *const NAMES[QUESTS] = {"one", "two", "three", "four", "five"};
static uint8_t file[1 << 16], pixels[HEIGHT][WIDTH][4];
static AcetateValue *last_chosen;

static AcetateMovie *open_movie(const char *path) {
    FILE *in = fopen(path, "rb");
    size_t size = fread(file, 1, sizeof file, in);
    fclose(in);
    AcetateMovie *movie;
    OK(acetate_movie_new(file, size, NULL, &movie));
    return movie;
}

static void answer(void *user, AcetatePlayer *movie, const char *name, const AcetateValue *args, size_t count,
                   AcetateValue *result) {
    (void)user, (void)result;
    if (strcmp(name, "RequestQuests") == 0) {
        AcetateValue names[QUESTS], quests[QUESTS];
        for (int i = 0; i < QUESTS; i++) {
            names[i] = (AcetateValue){.kind = ACETATE_VALUE_STRING, .string = NAMES[i], .name = "name"};
            quests[i] = (AcetateValue){.kind = ACETATE_VALUE_OBJECT, .items = &names[i], .count = 1};
        }
        AcetateValue response[] = {args[0], {.kind = ACETATE_VALUE_ARRAY, .items = quests, .count = QUESTS}};
        OK(acetate_instance_call(movie, ROOT, "respond", response, 2, NULL));
        assert(acetate_player_advance(movie, 1) == ACETATE_ERROR_ARGUMENT);
        return;
    }
    assert(count == 3 && args[1].kind == ACETATE_VALUE_REFERENCE);
    AcetateValue quest;
    OK(acetate_object_get(movie, &args[1], "name", &quest));
    printf("%s by %g\n", quest.string, args[2].number);
    acetate_value_free(last_chosen);
    OK(acetate_value_keep(&args[1], &last_chosen));
}

static const char *translate(void *user, const char *field, const char *text) {
    (void)user;
    return strcmp(field, "_level0.title") == 0 && strcmp(text, "$Journal") == 0 ? "TheJournalOfDeed" : NULL;
}

static void press(AcetatePlayer *player, uint8_t pad, uint8_t code) {
    OK(acetate_player_select_controller(player, pad));
    OK(acetate_player_key_code(player, code, true, NULL));
    OK(acetate_player_key_code(player, code, false, NULL));
}

int main(int argc, char **argv) {
    assert(argc == 3 && ACETATE_VERSION_MINOR >= 1);
    AcetateMovie *menu = open_movie(argv[1]), *fonts = open_movie(argv[2]);
    AcetatePlayer *player;
    OK(acetate_player_new(menu, NULL, NULL, &player));
    AcetateCallbacks callbacks = {.size = sizeof callbacks, .answer = answer, .translate = translate};
    OK(acetate_player_set_callbacks(player, &callbacks));
    OK(acetate_player_set_font_libraries(player, (const AcetateMovie *[]){fonts}, 1));
    OK(acetate_player_map_font(player, "$TitleFont", (const char *[]){"Boxes"}, 1));
    OK(acetate_player_set_viewport(player, WIDTH, HEIGHT, 1));
    OK(acetate_player_set_safe_rect(player, 10, 5, 180, 90));
    OK(acetate_player_set_focus_group(player, 1, 1));
    OK(acetate_player_advance(player, 0));

    AcetateHandle list;
    AcetateSlot slot = {.size = sizeof slot};
    OK(acetate_instance_find(player, ROOT, "list", &list));
    OK(acetate_instance_slot(player, list, &slot));
    assert(slot.visible && slot.matrix[4] == 210 && slot.matrix[5] == 30);

    OK(acetate_player_pointer(player, ACETATE_POINTER_MOVE, 250, 50, NULL));
    OK(acetate_player_wheel(player, -1, NULL));
    press(player, 0, KEY_DOWN);
    press(player, 1, KEY_UP);
    press(player, 1, PAD_A);
    press(player, 0, PAD_A);

    // A kept reference is still the menu's own object.
    AcetateValue value;
    OK(acetate_object_set(player, last_chosen, "name", &STRING("done")));
    OK(acetate_instance_get(player, ROOT, "entries[2].name", &value));
    assert(strcmp(value.string, "done") == 0);

    // The shrunken title is drawn over the game's own green.
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) memcpy(pixels[y][x], (uint8_t[]){0, 200, 0, 255}, 4);
    AcetateRenderer *renderer;
    AcetateCanvas canvas = {.pixels = &pixels[0][0][0], .width = WIDTH, .height = HEIGHT, .stride = sizeof pixels[0]};
    OK(acetate_renderer_new(1, &renderer));
    OK(acetate_renderer_set_compositing(renderer, ACETATE_COMPOSITING_OVER_CANVAS));
    OK(acetate_renderer_render(renderer, player, &canvas));
    assert(pixels[10][90][0] == 255 && pixels[17][90][1] == 200);

    OK(acetate_player_reload(player, menu));
    OK(acetate_player_advance(player, 0));
    assert(acetate_object_get(player, last_chosen, "name", &value) != ACETATE_OK);
    OK(acetate_instance_get(player, ROOT, "entries[2].name", &value));
    assert(strcmp(value.string, "three") == 0);

    acetate_value_free(last_chosen);
    acetate_renderer_free(renderer);
    acetate_player_free(player);
    acetate_movie_free(fonts);
    acetate_movie_free(menu);
    return 0;
}
