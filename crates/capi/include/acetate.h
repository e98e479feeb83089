// Acetate: a Flash-style UI runtime for games. Generated from the Rust source: do not edit.
//
// - A function that can fail returns a status, and acetate_last_error() then says why.
// - Strings are UTF-8 and end with a zero. Arguments are only borrowed, unless a function says otherwise.
// - A null pointer is ACETATE_ERROR_ARGUMENT, except for a result that you do not want and where stated.
// - A movie may be shared between threads. Anything else may move between them, but serves one at a time.
//   To use a player from two threads at once, even to mix its sound, is a data race: see AcetateSpeaker.
// - A callback must not call into the player that it was called by: that gives ACETATE_ERROR_ARGUMENT.
//   The callback `answer` is given a stand-in that it may use.
// - A callback must return. To throw an exception or longjmp out of one is undefined behaviour.

#ifndef ACETATE_H
#define ACETATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this header. A later library of the same major version works with it.
#define ACETATE_VERSION_MAJOR 0

// Its second number.
#define ACETATE_VERSION_MINOR 1

// Its third number.
#define ACETATE_VERSION_PATCH 0

// A parsed SWF file, which any number of players may share.
typedef struct AcetateMovie AcetateMovie;

// How movies are loaded and how players start.
typedef struct AcetateOptions AcetateOptions;

// A movie as it plays.
typedef struct AcetatePlayer AcetatePlayer;

// Turns players into pixels. Keep one for each picture that you redraw.
typedef struct AcetateRenderer AcetateRenderer;

// A player's sound. Unlike the player, it may be used on one thread while the player ticks on another.
typedef struct AcetateSpeaker AcetateSpeaker;

// How a call went: one of the ACETATE_OK and ACETATE_ERROR_ values.
typedef uint32_t AcetateStatus;

// What a value is: one of the ACETATE_VALUE_ constants.
typedef uint32_t AcetateValueKind;

// A value that passes between a movie and the game. One that a player gives you lasts until it gives the next.
typedef struct AcetateValue {
  // Which of the other fields count.
  AcetateValueKind kind;
  // A number, or a truth value.
  double number;
  // A string.
  const char *string;
  // The parts of an array or an object.
  const struct AcetateValue *items;
  // How many parts there are.
  size_t count;
  // Its name, when it is a part of an object.
  const char *name;
} AcetateValue;

// More ways to hear from a movie. Any of the functions may be null. What they are given lasts until
// they return, and what they give back is copied at once.
typedef struct AcetateCallbacks {
  // sizeof(AcetateCallbacks).
  size_t size;
  // Passed to each function.
  void *user;
  // Answers ExternalInterface.call in place of AcetateHost's `call`, with objects as references.
  // `movie` stands in for the player until it returns, in the acetate_instance_ and acetate_object_
  // functions. What those run may call `answer` again.
  void (*answer)(void *user,
                 struct AcetatePlayer *movie,
                 const char *name,
                 const struct AcetateValue *args,
                 size_t count,
                 struct AcetateValue *result);
  // Translates in place of AcetateHost's `translate`, and is told the field's path.
  const char *(*translate)(void *user, const char *field, const char *text);
  // The movie asks for img://name. Return premultiplied RGBA rows without padding and set their size, or return null.
  const uint8_t *(*image)(void *user, const char *name, uint32_t *width, uint32_t *height);
  // The user pastes. Return the text on the clipboard, or null.
  const char *(*clipboard)(void *user);
  // The user copies or cuts, or a script sets the clipboard.
  void (*set_clipboard)(void *user, const char *text);
  // ActionScript 3 has thrown an error that nothing caught. Without this it is logged.
  void (*uncaught_error)(void *user, const char *text);
} AcetateCallbacks;

// Takes a line of the log. `level` is 1 for an error, 2 for a warning, 3 for news and 4 for what a movie traces.
typedef void (*AcetateLog)(void *user, uint32_t level, const char *message);

// What the pointer does: one of the ACETATE_POINTER_ constants.
typedef uint32_t AcetatePointerEvent;

// What a gamepad does: one of the ACETATE_GAMEPAD_ constants.
typedef uint32_t AcetateGamepadEvent;

// The shape that the pointer should have: one of the ACETATE_CURSOR_ constants.
typedef uint32_t AcetateCursor;

// Names a clip, a button or a text field of one player, and gives ACETATE_ERROR_NOT_FOUND once that
// is removed. It needs no freeing. A handle of all zeros names the main timeline.
typedef struct AcetateHandle {
  // Not for the caller to read.
  uint64_t bits[2];
} AcetateHandle;

// Supplies a file that a movie imports or loads: returns its bytes, which are copied at once, and
// sets `size`; or returns null, or acetate_not_yet(). `url` is no more to be trusted than the movie.
typedef const uint8_t *(*AcetateReadFile)(void *user, const char *url, size_t *size);

// Hears from a movie. Any of the functions may be null. What they are given lasts until they
// return, and what they give back is copied at once.
typedef struct AcetateHost {
  // Passed to each function.
  void *user;
  // The movie has called ExternalInterface.call. `result` starts as null.
  void (*call)(void *user, const char *name, const struct AcetateValue *args, size_t count, struct AcetateValue *result);
  // The movie has called fscommand.
  void (*command)(void *user, const char *name, const char *argument);
  // The movie has called getURL. Nothing is opened unless you do it.
  void (*open_url)(void *user, const char *url, const char *window);
  // A text field is about to show `text`. Return what it should show instead, or null.
  const char *(*translate)(void *user, const char *text);
} AcetateHost;

// How the stage is scaled to the viewport: one of the ACETATE_SCALE_ constants.
typedef uint32_t AcetateScaleMode;

// Where the stage lies along one axis: one of the ACETATE_ALIGN_ constants.
typedef uint32_t AcetateAlignment;

// What a player costs.
typedef struct AcetateStatistics {
  // How many clips, shapes and other instances there are.
  uint64_t instances;
  // The work that scripts did in the last tick.
  uint64_t script_instructions;
  // About how much memory scripts hold.
  uint64_t script_heap_bytes;
} AcetateStatistics;

// How a picture is to join the game's own: one of the ACETATE_COMPOSITING_ constants.
typedef uint32_t AcetateCompositing;

// Memory to draw into: rows of premultiplied pixels of four bytes, top row first.
typedef struct AcetateCanvas {
  // The first row.
  uint8_t *pixels;
  // The length of a row, in pixels.
  uint32_t width;
  // The number of rows.
  uint32_t height;
  // The bytes from one row to the next.
  size_t stride;
  // Whether pixels are BGRA, and not RGBA.
  bool bgra;
} AcetateCanvas;

// A rectangle of a canvas.
typedef struct AcetateRect {
  // Its first column.
  uint32_t x;
  // Its first row.
  uint32_t y;
  // How many columns it has.
  uint32_t width;
  // How many rows it has.
  uint32_t height;
} AcetateRect;

// How an instance appears on the canvas: all that a game needs to draw something in its place.
typedef struct AcetateSlot {
  // sizeof(AcetateSlot), which you set.
  size_t size;
  // The left, top, right and bottom of its artwork, in its own space.
  double bounds[4];
  // a, b, c, d, tx and ty, from its own space to the viewport's pixels.
  double matrix[6];
  // A box in the viewport around what its masks let through, if `is_clipped`.
  double clip[4];
  // What red, green, blue and alpha are multiplied by.
  double multiply[4];
  // What is then added to them, of 255.
  double add[4];
  // Whether it has a mask or a scroll rectangle around it.
  bool is_clipped;
  // Whether it is on the stage, and it and the clips around it are visible.
  bool visible;
} AcetateSlot;

// What a watched clip has done: one of the ACETATE_EVENT_ constants.
typedef uint32_t AcetateEvent;

// Keeps a movie's SharedObjects, each as the bytes of Flash's .sol file. A name is the movie's own choice, and may
// hold / and .. so check it before you make a path of it.
typedef struct AcetateStorage {
  // sizeof(AcetateStorage).
  size_t size;
  // Passed to each function.
  void *user;
  // Return the file of this name and set its size, or return null if there is none. It is copied at once.
  const uint8_t *(*read)(void *user, const char *name, size_t *size);
  // Keep this file in place of any other of the name, or forget that if `bytes` is null. Return whether you have.
  bool (*write)(void *user, const char *name, const uint8_t *bytes, size_t size);
} AcetateStorage;

// How the fonts that a name is mapped to are changed.
typedef struct AcetateFontStyle {
  // sizeof(AcetateFontStyle).
  size_t size;
  // 1 for the bold face, -1 for the plain one, and 0 for whichever the text asks for.
  int32_t bold;
  // The same for the italic face.
  int32_t italic;
  // What the text's size is multiplied by. 0 counts as 1.
  double scale;
  // How far glyphs are raised, in ems.
  double baseline_shift;
} AcetateFontStyle;

// It worked.
#define ACETATE_OK 0

// A file is not what it should be.
#define ACETATE_ERROR_FORMAT 1

// The input passes one of the limits.
#define ACETATE_ERROR_LIMIT 2

// An argument is null or makes no sense.
#define ACETATE_ERROR_ARGUMENT 3

// What a name, a path or a handle refers to is not there, or is there no longer.
#define ACETATE_ERROR_NOT_FOUND 4

// A script has run away or thrown, and was stopped. The movie goes on.
#define ACETATE_ERROR_SCRIPT 5

// A fault in Acetate itself. Free what the call was given.
#define ACETATE_ERROR_INTERNAL 6

// It moves.
#define ACETATE_POINTER_MOVE 0

// Its button goes down.
#define ACETATE_POINTER_DOWN 1

// Its button goes up.
#define ACETATE_POINTER_UP 2

// It leaves the viewport.
#define ACETATE_POINTER_LEAVE 3

// It moves the focus to the nearest control above.
#define ACETATE_GAMEPAD_UP 0

// To the nearest below.
#define ACETATE_GAMEPAD_DOWN 1

// To the nearest on the left.
#define ACETATE_GAMEPAD_LEFT 2

// To the nearest on the right.
#define ACETATE_GAMEPAD_RIGHT 3

// It presses and releases the control that has the focus.
#define ACETATE_GAMEPAD_ACTIVATE 4

// The usual arrow.
#define ACETATE_CURSOR_ARROW 0

// A hand.
#define ACETATE_CURSOR_HAND 1

// An I-beam.
#define ACETATE_CURSOR_TEXT 2

// None: the movie draws its own.
#define ACETATE_CURSOR_HIDDEN 3

// As large as fits, in proportion.
#define ACETATE_SCALE_SHOW_ALL 0

// As small as covers the viewport, in proportion.
#define ACETATE_SCALE_NO_BORDER 1

// Stretched to the viewport.
#define ACETATE_SCALE_EXACT_FIT 2

// Only by the pixel ratio: the movie hears of each new size, and lays itself out.
#define ACETATE_SCALE_NO_SCALE 3

// At the left or the top.
#define ACETATE_ALIGN_START 0

// In the middle.
#define ACETATE_ALIGN_CENTER 1

// At the right or the bottom.
#define ACETATE_ALIGN_END 2

// It replaces the canvas's pixels, with premultiplied alpha.
#define ACETATE_COMPOSITING_PREMULTIPLIED 0

// It replaces them, with colours that are not multiplied by alpha.
#define ACETATE_COMPOSITING_STRAIGHT 1

// It replaces them, with no background, for a GPU to blend with one and one minus source alpha. Additive art stays additive.
#define ACETATE_COMPOSITING_OVERLAY 2

// It is drawn over the canvas's pixels, so that every blend mode acts on them. The game draws first, on every frame.
#define ACETATE_COMPOSITING_OVER_CANVAS 3

// There are no more events.
#define ACETATE_EVENT_NONE 0

// It has entered a frame that has a label.
#define ACETATE_EVENT_LABEL 1

// It has entered its last frame.
#define ACETATE_EVENT_LAST_FRAME 2

// undefined, which is what a value of all zeros is.
#define ACETATE_VALUE_UNDEFINED 0

// null.
#define ACETATE_VALUE_NULL 1

// false if `number` is 0, and true otherwise.
#define ACETATE_VALUE_BOOL 2

// `number`.
#define ACETATE_VALUE_NUMBER 3

// `string`.
#define ACETATE_VALUE_STRING 4

// The `count` values at `items`.
#define ACETATE_VALUE_ARRAY 5

// The `count` values at `items`, each with a `name`.
#define ACETATE_VALUE_OBJECT 6

// One of the movie's own objects, for the acetate_object_ functions. Its other fields are not for the caller to read.
#define ACETATE_VALUE_REFERENCE 7

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed. It lasts until the next one fails.
const char *acetate_last_error(void);

// The library's version, such as "1.2.3".
const char *acetate_version(void);

// Gives a player a copy of these callbacks, beside its AcetateHost.
AcetateStatus acetate_player_set_callbacks(struct AcetatePlayer *player, const struct AcetateCallbacks *callbacks);

// What an AcetateReadFile returns for a file that is still on its way. What a script loads is then
// asked for again on each tick. The files of acetate_movie_dependency cannot wait.
const uint8_t *acetate_not_yet(void);

// Sends warnings, and what movies trace, to `log`, from any thread that is in Acetate. With null they go nowhere.
void acetate_set_log(AcetateLog log, void *user);

// Gives the movie a pointer event, in pixels of the viewport. Here and below, `consumed` gets
// whether the UI took the event, so that the game should not.
AcetateStatus acetate_player_pointer(struct AcetatePlayer *player,
                                     AcetatePointerEvent event,
                                     double x,
                                     double y,
                                     bool *consumed);

// Presses or releases a button of the pointer: 0 is the left, 1 the right, 2 the middle, 3 back and 4 forward.
AcetateStatus acetate_player_button(struct AcetatePlayer *player,
                                    uint32_t button,
                                    bool down,
                                    double x,
                                    double y,
                                    bool *consumed);

// Presses or releases the key with this code of Flash's. Scaleform's menus take 96 to 107 for a gamepad's buttons.
AcetateStatus acetate_player_key_code(struct AcetatePlayer *player, uint8_t code, bool down, bool *consumed);

// Makes the functions for input and the focus mean the pad, the keyboard or the pointer with this number,
// from 0 to 15. The movie counts it, and those before it, from now on.
AcetateStatus acetate_player_select_controller(struct AcetatePlayer *player, uint8_t controller);

// Puts a controller in a focus group. Those in one group share a focus, and each starts in the group with its own number.
AcetateStatus acetate_player_set_focus_group(struct AcetatePlayer *player,
                                             uint8_t controller,
                                             uint8_t group);

// Turns the wheel by this many lines, upwards if positive.
AcetateStatus acetate_player_wheel(struct AcetatePlayer *player, int32_t lines, bool *consumed);

// Presses or releases a key, named by its one character or as in "Enter", "Tab" and "ArrowLeft".
AcetateStatus acetate_player_key(struct AcetatePlayer *player, const char *key, bool down, bool *consumed);

// Types or pastes text.
AcetateStatus acetate_player_text(struct AcetatePlayer *player, const char *typed, bool *consumed);

// Gives the movie a gamepad event.
AcetateStatus acetate_player_gamepad(struct AcetatePlayer *player, AcetateGamepadEvent event, bool *consumed);

// The pointer's shape, the control with the focus (all zeros for none), and whether that is a field to type in.
AcetateStatus acetate_player_input_state(struct AcetatePlayer *player,
                                         AcetateCursor *cursor,
                                         struct AcetateHandle *focus,
                                         bool *wants_text);

// Gives the focus to a control, or with a handle of all zeros takes it away.
AcetateStatus acetate_player_set_focus(struct AcetatePlayer *player, struct AcetateHandle control);

// Keeps Tab and the gamepad inside a clip whenever that shows, or with a handle of all zeros lets them go.
AcetateStatus acetate_player_confine_focus(struct AcetatePlayer *player, struct AcetateHandle clip);

// The instance at a path of names with dots between them, such as "hud.health.bar".
AcetateStatus acetate_instance_find(struct AcetatePlayer *player,
                                    struct AcetateHandle from,
                                    const char *path,
                                    struct AcetateHandle *result);

// The variable or property at a path, such as "settings.volume" or "hud.score.text".
AcetateStatus acetate_instance_get(struct AcetatePlayer *player,
                                   struct AcetateHandle from,
                                   const char *path,
                                   struct AcetateValue *result);

// Sets a variable or a property. All of the path but its last name must exist.
AcetateStatus acetate_instance_set(struct AcetatePlayer *player,
                                   struct AcetateHandle from,
                                   const char *path,
                                   const struct AcetateValue *value);

// Calls the function at a path or, from the main timeline, the ExternalInterface callback of that name.
AcetateStatus acetate_instance_call(struct AcetatePlayer *player,
                                    struct AcetateHandle from,
                                    const char *path,
                                    const struct AcetateValue *args,
                                    size_t count,
                                    struct AcetateValue *result);

// Sets a text field's text.
AcetateStatus acetate_instance_set_text(struct AcetatePlayer *player, struct AcetateHandle field, const char *shown);

// Moves an instance's origin to a point of its parent's space.
AcetateStatus acetate_instance_set_position(struct AcetatePlayer *player,
                                            struct AcetateHandle handle,
                                            double x,
                                            double y);

// Scales an instance; 1 is its own size.
AcetateStatus acetate_instance_set_scale(struct AcetatePlayer *player, struct AcetateHandle handle, double x, double y);

// Turns an instance to an angle in degrees, clockwise.
AcetateStatus acetate_instance_set_rotation(struct AcetatePlayer *player, struct AcetateHandle handle, double degrees);

// Sets an instance's opacity, from 0 to 1.
AcetateStatus acetate_instance_set_opacity(struct AcetatePlayer *player, struct AcetateHandle handle, double opacity);

// Shows or hides an instance.
AcetateStatus acetate_instance_set_visible(struct AcetatePlayer *player, struct AcetateHandle handle, bool visible);

// Puts an instance's left, top, right and bottom, in pixels of the viewport, into the four numbers at `edges`.
AcetateStatus acetate_instance_bounds(struct AcetatePlayer *player, struct AcetateHandle handle, double *edges);

// Whether an instance is on the display list, which under ActionScript 3 it need not be.
AcetateStatus acetate_instance_is_on_stage(struct AcetatePlayer *player, struct AcetateHandle handle, bool *result);

// Sends a clip to a frame, counted from 1, to play on from there or to stop.
AcetateStatus acetate_instance_go_to_frame(struct AcetatePlayer *player,
                                           struct AcetateHandle clip,
                                           uint32_t frame,
                                           bool play);

// Sends a clip to the frame with this label, to play on from there or to stop.
AcetateStatus acetate_instance_go_to_label(struct AcetatePlayer *player,
                                           struct AcetateHandle clip,
                                           const char *label,
                                           bool play);

// Puts a new instance of an exported symbol on top of a clip's children, under `name`.
AcetateStatus acetate_instance_attach(struct AcetatePlayer *player,
                                      struct AcetateHandle clip,
                                      const char *symbol,
                                      const char *name,
                                      struct AcetateHandle *result);

// Takes an instance off the stage.
AcetateStatus acetate_instance_remove(struct AcetatePlayer *player, struct AcetateHandle handle);

// Makes the default options.
AcetateStatus acetate_options_new(struct AcetateOptions **result);

// Frees options, or nothing if they are null. What was made with them lives on.
void acetate_options_free(struct AcetateOptions *options);

// Sets a limit for the movies loaded with these options, by its name in the manual, such as "script_instructions".
AcetateStatus acetate_options_set_limit(struct AcetateOptions *options, const char *name, uint64_t value);

// Lets players import and load through `read`, on the thread that calls them. Without it they can read nothing.
AcetateStatus acetate_options_set_files(struct AcetateOptions *options, AcetateReadFile read, void *user);

// Answers imports from `url` with a movie that is already parsed, such as a library of fonts.
AcetateStatus acetate_options_add_library(struct AcetateOptions *options,
                                          const char *url,
                                          const struct AcetateMovie *library);

// Gives the main timeline a variable before its first frame.
AcetateStatus acetate_options_add_variable(struct AcetateOptions *options, const char *name, const char *value);

// Seeds players' random numbers.
AcetateStatus acetate_options_set_seed(struct AcetateOptions *options, uint64_t seed);

// Sets whether players run scripts, as they do by default. Without them the timelines play, and paths still work.
AcetateStatus acetate_options_set_scripts(struct AcetateOptions *options, bool run);

// Reads a SWF or GFX file. `options` may be null.
AcetateStatus acetate_movie_new(const uint8_t *bytes,
                                size_t size,
                                const struct AcetateOptions *options,
                                struct AcetateMovie **result);

// Frees a movie, or nothing if it is null. Its players live on.
void acetate_movie_free(struct AcetateMovie *movie);

// The stage's size in pixels, and the ticks in a second.
AcetateStatus acetate_movie_describe(const struct AcetateMovie *movie,
                                     double *width,
                                     double *height,
                                     double *frame_rate);

// One of the files that a player of the movie reads at once, counted from 0: a movie that it imports from, or a
// GFX file's picture or sound. Past the last, `url` gets null. It lasts as long as the movie.
AcetateStatus acetate_movie_dependency(const struct AcetateMovie *movie, size_t index, const char **url);

// What is at a path from `object`, which is a reference, or null for the main timeline.
//
// The acetate_object_ functions give objects as ACETATE_VALUE_REFERENCE. What they give lasts until the
// player next advances or, inside `answer`, until that returns.
AcetateStatus acetate_object_get(struct AcetatePlayer *player,
                                 const struct AcetateValue *object,
                                 const char *path,
                                 struct AcetateValue *result);

// Sets what is at a path from `object`, such as "colour.red" or "[2]".
AcetateStatus acetate_object_set(struct AcetatePlayer *player,
                                 const struct AcetateValue *object,
                                 const char *path,
                                 const struct AcetateValue *value);

// Calls the function at a path from `object` or, with an empty path, `object` itself.
AcetateStatus acetate_object_call(struct AcetatePlayer *player,
                                  const struct AcetateValue *object,
                                  const char *path,
                                  const struct AcetateValue *args,
                                  size_t count,
                                  struct AcetateValue *result);

// A copy of a value as it is now, with no reference in it.
AcetateStatus acetate_object_copy(struct AcetatePlayer *player,
                                  const struct AcetateValue *value,
                                  struct AcetateValue *result);

// Makes an object or an array in the movie, like `model`.
AcetateStatus acetate_object_make(struct AcetatePlayer *player,
                                  const struct AcetateValue *model,
                                  struct AcetateValue *result);

// Makes an instance of a class, by its full name such as "flash.geom.Point".
AcetateStatus acetate_object_construct(struct AcetatePlayer *player,
                                       const char *class_name,
                                       const struct AcetateValue *args,
                                       size_t count,
                                       struct AcetateValue *result);

// Makes a function whose calls reach the host under `name`, as those of ExternalInterface.call do.
AcetateStatus acetate_object_make_function(struct AcetatePlayer *player, const char *name, struct AcetateValue *result);

// The object of an instance.
AcetateStatus acetate_object_from_handle(struct AcetatePlayer *player,
                                         struct AcetateHandle handle,
                                         struct AcetateValue *result);

// The handle of an object that is a clip, a button or a text field.
AcetateStatus acetate_object_to_handle(struct AcetatePlayer *player,
                                       const struct AcetateValue *object,
                                       struct AcetateHandle *result);

// Makes a copy of a value that lasts, and keeps its references' objects alive, until acetate_value_free.
AcetateStatus acetate_value_keep(const struct AcetateValue *value, struct AcetateValue **result);

// Frees what acetate_value_keep has made, or nothing if it is null.
void acetate_value_free(struct AcetateValue *value);

// Makes a player whose first tick will show the movie's first frame. `options` and `host` may be
// null; `host` is copied.
AcetateStatus acetate_player_new(const struct AcetateMovie *movie,
                                 const struct AcetateOptions *options,
                                 const struct AcetateHost *host,
                                 struct AcetatePlayer **result);

// Frees a player, or nothing if it is null or this is one of its own callbacks.
void acetate_player_free(struct AcetatePlayer *player);

// Lets time pass, and runs the ticks that fall in it. The first call runs the first tick. After an
// error the movie lacks something, and may go on.
AcetateStatus acetate_player_advance(struct AcetatePlayer *player, double seconds);

// Plays `movie` from its start in place of the present one. The callbacks, options, fonts, replaced bitmaps,
// screen, controllers and speakers stay. Handles and references end.
AcetateStatus acetate_player_reload(struct AcetatePlayer *player, const struct AcetateMovie *movie);

// Whether the movie's scripts have run away three times, and no longer run.
AcetateStatus acetate_player_are_scripts_off(struct AcetatePlayer *player, bool *result);

// Turns scripts on again, with three more chances.
AcetateStatus acetate_player_resume_scripts(struct AcetatePlayer *player);

// Sets what Scaleform's menus read as Stage.safeRect.
AcetateStatus acetate_player_set_safe_rect(struct AcetatePlayer *player,
                                           double x,
                                           double y,
                                           double width,
                                           double height);

// Lets a clip's 9-slice grid cut its bitmaps too. Flash stretches them whole.
AcetateStatus acetate_player_set_bitmap_slicing(struct AcetatePlayer *player, bool slices);

// Tells the movie the size of the canvas, which is also the space of pointer positions.
// `pixel_ratio` is its pixels to one of the movie's under ACETATE_SCALE_NO_SCALE.
AcetateStatus acetate_player_set_viewport(struct AcetatePlayer *player,
                                          uint32_t width,
                                          uint32_t height,
                                          double pixel_ratio);

// Sets how the stage is fitted to the viewport, as Stage.scaleMode and Stage.align do.
AcetateStatus acetate_player_set_layout(struct AcetatePlayer *player,
                                        AcetateScaleMode mode,
                                        AcetateAlignment horizontal,
                                        AcetateAlignment vertical);

// Sets the anti-aliasing: 0 is low, 1 medium, 2 high and 3 best. It starts as high.
AcetateStatus acetate_player_set_quality(struct AcetatePlayer *player, uint32_t quality);

// Puts the colour 0xRRGGBBAA in place of the stage's own: 0 for an overlay.
AcetateStatus acetate_player_set_background(struct AcetatePlayer *player, uint32_t rgba);

// The ticks in a second: the movie's frame rate, until ActionScript 3 sets another.
AcetateStatus acetate_player_frame_rate(struct AcetatePlayer *player, double *result);

// What the movie costs now.
AcetateStatus acetate_player_statistics(struct AcetatePlayer *player, struct AcetateStatistics *result);

// Fills `count` floats with the sound that plays next, left and right in turn. Like every function of a
// player it must not run while another does: for an audio thread, make an AcetateSpeaker.
AcetateStatus acetate_player_mix_sound(struct AcetatePlayer *player,
                                       float *samples,
                                       size_t count,
                                       uint32_t sample_rate);

// Shows a copy of these premultiplied RGBA pixels, in rows without padding, in place of the bitmap
// exported as `name`. Call it every frame if you like. With null the movie's own bitmap comes back.
AcetateStatus acetate_player_replace_bitmap(struct AcetatePlayer *player,
                                            const char *name,
                                            const uint8_t *pixels,
                                            uint32_t width,
                                            uint32_t height);

// Adds a copy of a TrueType or OpenType font. `family` gets the name by which text can ask for it,
// which lasts as a value does.
AcetateStatus acetate_player_add_font(struct AcetatePlayer *player,
                                      const uint8_t *bytes,
                                      size_t size,
                                      const char **family);

// Makes the font that the movie calls `name` stand for `families`: each character comes from the first that has it.
AcetateStatus acetate_player_map_font(struct AcetatePlayer *player,
                                      const char *name,
                                      const char *const *families,
                                      size_t count);

// Asks the host's `translate` again about every text field. Call it when the language has changed.
AcetateStatus acetate_player_retranslate(struct AcetatePlayer *player);

// Makes a renderer with this many threads. With 1 it starts none; 0 means one for each processor.
AcetateStatus acetate_renderer_new(uint32_t threads, struct AcetateRenderer **result);

// Frees a renderer, or nothing if it is null.
void acetate_renderer_free(struct AcetateRenderer *renderer);

// Sets how many bytes of geometry and filter results are kept between frames.
AcetateStatus acetate_renderer_set_cache_budget(struct AcetateRenderer *renderer, size_t bytes);

// How many bytes the caches hold now.
AcetateStatus acetate_renderer_cache_bytes(const struct AcetateRenderer *renderer, size_t *result);

// Chooses what the canvas's pixels mean.
AcetateStatus acetate_renderer_set_compositing(struct AcetateRenderer *renderer, AcetateCompositing compositing);

// From now on, draws only what is painted after the instance `above` and before the instance `beneath`.
// With a handle of all zeros the part reaches to the bottom, or to the top. Neither instance is itself drawn.
AcetateStatus acetate_renderer_set_part(struct AcetateRenderer *renderer,
                                        struct AcetateHandle above,
                                        struct AcetateHandle beneath);

// Starts counting, from nothing, what each clip costs to draw; or stops.
AcetateStatus acetate_renderer_count_costs(struct AcetateRenderer *renderer, bool counts);

// One of the clips that have been drawn, counted from 0 with the costliest first, and its share of the drawing
// from 0 to 1. Past the last, `path` gets null. It lasts until the next call.
AcetateStatus acetate_renderer_cost(struct AcetateRenderer *renderer, size_t index, const char **path, double *share);

// Draws every pixel of the canvas.
AcetateStatus acetate_renderer_render(struct AcetateRenderer *renderer,
                                      struct AcetatePlayer *player,
                                      const struct AcetateCanvas *canvas);

// Draws only what differs from this renderer's last picture, which the canvas must still hold; the
// first time, everything. `changed` gets `count` rectangles that hold every pixel written, which
// last until the next update. With none, no pixel was touched.
AcetateStatus acetate_renderer_update(struct AcetateRenderer *renderer,
                                      struct AcetatePlayer *player,
                                      const struct AcetateCanvas *canvas,
                                      const struct AcetateRect **changed,
                                      size_t *count);

// How an instance appears on the canvas now.
AcetateStatus acetate_instance_slot(struct AcetatePlayer *player,
                                    struct AcetateHandle handle,
                                    struct AcetateSlot *result);

// Has acetate_player_next_event tell when a clip reaches a label or its last frame, or stop telling.
AcetateStatus acetate_instance_watch(struct AcetatePlayer *player, struct AcetateHandle clip, bool watches);

// Takes the oldest event. `label` gets null if it has none, and lasts as a value does.
AcetateStatus acetate_player_next_event(struct AcetatePlayer *player,
                                        AcetateEvent *event,
                                        struct AcetateHandle *clip,
                                        const char **label);

// Makes a speaker for a player. It falls silent when the player is freed.
AcetateStatus acetate_speaker_new(struct AcetatePlayer *player, struct AcetateSpeaker **result);

// Frees a speaker, or nothing if it is null.
void acetate_speaker_free(struct AcetateSpeaker *speaker);

// Fills `count` floats with the sound that plays next, left and right in turn. It never waits for a tick.
AcetateStatus acetate_speaker_mix(const struct AcetateSpeaker *speaker,
                                  float *samples,
                                  size_t count,
                                  uint32_t sample_rate);

// Keeps players' SharedObjects in a copy of `storage`. Without it they last as long as their player.
AcetateStatus acetate_options_set_storage(struct AcetateOptions *options, const struct AcetateStorage *storage);

// Writes every SharedObject to the storage. Many movies never flush, so call it before you free the player.
AcetateStatus acetate_player_save(struct AcetatePlayer *player);

// Like acetate_player_map_font, for fonts that need another weight, size or baseline to match. `style` may be null.
AcetateStatus acetate_player_map_font_with(struct AcetatePlayer *player,
                                           const char *name,
                                           const char *const *families,
                                           size_t count,
                                           const struct AcetateFontStyle *style);

// Lets every text field use the fonts of these movies, in place of those of acetate_options_add_library.
AcetateStatus acetate_player_set_font_libraries(struct AcetatePlayer *player,
                                                const struct AcetateMovie *const *libraries,
                                                size_t count);

// Shows what an input method is composing at the caret, in place of what it last showed. Empty text takes
// that away. Give what the user settles on to acetate_player_text.
AcetateStatus acetate_player_compose(struct AcetatePlayer *player, const char *composed, bool *consumed);

// The left, top, right and bottom of the caret in the viewport, into four numbers. It is
// ACETATE_ERROR_ARGUMENT while no field takes typing.
AcetateStatus acetate_player_caret(struct AcetatePlayer *player, double *rect);

// One of the visible text fields that lack a glyph or are too small, counted from 0. Past the last,
// `path` gets null. The strings last as a value does.
AcetateStatus acetate_player_text_fault(struct AcetatePlayer *player,
                                        size_t index,
                                        struct AcetateHandle *field,
                                        const char **path,
                                        const char **missing,
                                        bool *overflows);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACETATE_H */
