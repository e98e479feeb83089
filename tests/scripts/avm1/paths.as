placed.createEmptyMovieClip("inner", 1);
placed.mark = "found";
trace(eval("/placed/inner/..:mark"));
var text = "abc";
tellTarget("text.more") { stop(); }
