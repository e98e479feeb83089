// What the C interface does with values, handles, budgets and misuse. It is given the game example's UI.

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "acetate.h"

#define OK(call) assert((call) == ACETATE_OK)
#define FAILS(call, status, words) assert((call) == ACETATE_ERROR_##status && strstr(acetate_last_error(), words))

static const AcetateHandle ROOT = {{0, 0}};
static uint8_t file[1 << 20];
static AcetatePlayer *player;
static int calls;

static void on_call(void *user, const char *name, const AcetateValue *args, size_t count, AcetateValue *result) {
    (void)result;
    ++*(int *)user;
    FAILS(acetate_player_advance(player, 1), ARGUMENT, "in use");
    acetate_player_free(player);
    if (strcmp(name, "opened") == 0) assert(count == 1 && strcmp(args[0].string, "_level0.dialog") == 0);
}

static const char *translate(void *user, const char *text) {
    (void)user;
    return strcmp(text, "Score") == 0 ? "Punkte" : NULL;
}

int main(int argc, char **argv) {
    assert(argc == 2);
    FILE *in = fopen(argv[1], "rb");
    size_t size = fread(file, 1, sizeof file, in);
    fclose(in);

    AcetateMovie *movie;
    FAILS(acetate_movie_new((const uint8_t *)"not a movie", 11, NULL, &movie), FORMAT, "");
    assert(movie == NULL);
    FAILS(acetate_movie_new(NULL, 5, NULL, &movie), ARGUMENT, "bytes is null");
    FAILS(acetate_movie_new(file, size, NULL, NULL), ARGUMENT, "null");
    FAILS(acetate_player_advance(NULL, 0), ARGUMENT, "player is null");
    acetate_player_free(NULL);

    AcetateOptions *options;
    OK(acetate_options_new(&options));
    FAILS(acetate_options_set_limit(options, "patience", 1), ARGUMENT, "patience");
    OK(acetate_options_set_limit(options, "script_instructions", 20000));
    OK(acetate_options_add_variable(options, "level", "3"));
    OK(acetate_movie_new(file, size, options, &movie));
    OK(acetate_player_new(movie, options, &(AcetateHost){.user = &calls, .call = on_call, .translate = translate}, &player));
    acetate_options_free(options);
    acetate_movie_free(movie);
    FAILS(acetate_player_advance(player, -1), ARGUMENT, "seconds");
    OK(acetate_player_advance(player, 0));
    assert(calls == 1);

    AcetateValue value;
    OK(acetate_instance_get(player, ROOT, "level", &value));
    assert(strcmp(value.string, "3") == 0);
    OK(acetate_instance_get(player, ROOT, "hud.score.caption.text", &value));
    assert(strcmp(value.string, "Punkte") == 0);
    FAILS(acetate_instance_get(player, ROOT, "hud.scorre.value", &value), NOT_FOUND, "\"scorre\"");
    FAILS(acetate_instance_get(player, ROOT, "\xff", &value), ARGUMENT, "UTF-8");

    AcetateValue list[] = {{.kind = ACETATE_VALUE_BOOL, .number = 1}, {.kind = ACETATE_VALUE_STRING, .string = "é"}};
    AcetateValue field = {.kind = ACETATE_VALUE_ARRAY, .items = list, .count = 2, .name = "list"};
    OK(acetate_instance_set(player, ROOT, "bag", &(AcetateValue){.kind = ACETATE_VALUE_OBJECT, .items = &field, .count = 1}));
    OK(acetate_instance_get(player, ROOT, "bag", &value));
    assert(strcmp(value.items[0].name, "list") == 0 && strcmp(value.items[0].items[1].string, "é") == 0);
    OK(acetate_instance_call(player, ROOT, "bag.list.push", &value, 1, &value));
    assert(value.kind == ACETATE_VALUE_NUMBER && value.number == 3);
    field.items = &field, field.count = 1;
    FAILS(acetate_instance_set(player, ROOT, "loop", &field), ARGUMENT, "too deep");

    OK(acetate_instance_set(player, ROOT, "bag.list.length", &(AcetateValue){.kind = ACETATE_VALUE_NUMBER, .number = 2e9}));
    FAILS(acetate_instance_call(player, ROOT, "bag.list.reverse", NULL, 0, NULL), SCRIPT, "script instructions");

    AcetateHandle options_button, dialog, focus;
    double edges[4];
    bool consumed;
    OK(acetate_instance_find(player, ROOT, "menu.body.options", &options_button));
    OK(acetate_instance_bounds(player, options_button, edges));
    OK(acetate_player_pointer(player, ACETATE_POINTER_DOWN, edges[0] + 20, edges[1] + 20, &consumed));
    OK(acetate_player_pointer(player, ACETATE_POINTER_UP, edges[0] + 20, edges[1] + 20, NULL));
    assert(consumed);
    FAILS(acetate_player_pointer(player, 99, 0, 0, NULL), ARGUMENT, "event");
    FAILS(acetate_player_key(player, "Any", true, NULL), ARGUMENT, "Any");
    OK(acetate_instance_find(player, ROOT, "dialog", &dialog));
    OK(acetate_player_confine_focus(player, dialog));
    OK(acetate_player_key(player, "Tab", true, &consumed));
    OK(acetate_player_input_state(player, NULL, &focus, NULL));
    assert(consumed && focus.bits[0] != 0);
    OK(acetate_instance_remove(player, dialog));
    FAILS(acetate_instance_set_visible(player, dialog, true), NOT_FOUND, "removed");
    FAILS(acetate_instance_set_visible(player, (AcetateHandle){{77, 77}}, true), ARGUMENT, "handle");

    bool is_on_stage = false;
    double rate = 0;
    OK(acetate_instance_is_on_stage(player, ROOT, &is_on_stage));
    OK(acetate_player_frame_rate(player, &rate));
    assert(is_on_stage && rate > 0);
    FAILS(acetate_options_set_scripts(NULL, false), ARGUMENT, "null");

    AcetateRenderer *renderer;
    uint8_t rows[9][80];
    memset(rows, 0x55, sizeof rows);
    OK(acetate_renderer_new(1, &renderer));
    FAILS(acetate_renderer_render(renderer, player, &(AcetateCanvas){rows[0], 16, 9, 8, true}), ARGUMENT, "stride");
    OK(acetate_renderer_render(renderer, player, &(AcetateCanvas){rows[0], 16, 9, 80, true}));
    assert(rows[8][63] == 255 && rows[8][64] == 0x55 && rows[8][60] > rows[8][62]);

    acetate_renderer_free(renderer);
    acetate_player_free(player);
    return 0;
}
