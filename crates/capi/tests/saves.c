// Plays a movie twice, with its saved game kept in memory. It prints the movie's `level` each time.

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "acetate.h"

#define OK(call) assert((call) == ACETATE_OK)

static uint8_t file[4096], saved[4096];
static size_t saved_size;

static const uint8_t *read_save(void *user, const char *name, size_t *size) {
    (void)user;
    assert(strcmp(name, "game") == 0);
    *size = saved_size;
    return saved_size ? saved : NULL;
}

static bool write_save(void *user, const char *name, const uint8_t *bytes, size_t size) {
    (void)user, (void)name;
    assert(bytes && size <= sizeof saved);
    memcpy(saved, bytes, saved_size = size);
    return true;
}

int main(int argc, char **argv) {
    assert(argc == 2);
    FILE *in = fopen(argv[1], "rb");
    size_t size = fread(file, 1, sizeof file, in);
    fclose(in);

    AcetateMovie *movie;
    AcetateOptions *options;
    AcetateStorage storage = {sizeof storage, NULL, read_save, write_save};
    OK(acetate_options_new(&options));
    OK(acetate_options_set_storage(options, &storage));
    OK(acetate_movie_new(file, size, options, &movie));
    for (int run = 0; run < 2; run++) {
        AcetatePlayer *player;
        AcetateValue level;
        AcetateHandle root = {{0, 0}};
        OK(acetate_player_new(movie, options, NULL, &player));
        OK(acetate_player_advance(player, 0));
        OK(acetate_instance_get(player, root, "level", &level));
        printf("%g\n", level.number);
        OK(acetate_player_save(player));
        acetate_player_free(player);
    }
    acetate_movie_free(movie);
    acetate_options_free(options);
    return 0;
}
