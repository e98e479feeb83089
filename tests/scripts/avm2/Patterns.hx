import flash.utils.RegExp;

/** RegExp, and the methods of String that take one. **/
class Patterns {
	static function main() {
		var date:Dynamic = new RegExp("(?P<year>\\d{4})-(\\d\\d)(x)?").exec("on 2010-01");
		trace(date[0] + " " + date.year + " " + date[2] + " " + (untyped __typeof__(date[3])) + " at " + date.index);

		var word = new RegExp("\\w+", "g");
		while (word.exec("one two") != null) trace("ends at " + word.lastIndex);
		trace("starts again at " + word.lastIndex);

		var text:Dynamic = "John Smith";
		trace(text.replace(new RegExp("(\\w+) (\\w+)"), "$2, $1 ($$)"));
		trace(text.replace(new RegExp("[A-Z]", "g"), (found, at, all) -> "<" + at + ">"));
		trace(text.match(new RegExp("h", "g")).length);
		trace(text.search(new RegExp("SMITH", "i")));
		trace(text.split(new RegExp("(h)")).join("|"));

		trace(new RegExp("(?<=a)b").test("ab") + " " + new RegExp("(?<!a)b").test("ab"));
		trace(new RegExp("a.b").test("a\nb") + " " + new RegExp("a.b", "s").test("a\nb"));
		trace(new RegExp("^b$").test("a\nb") + " " + new RegExp("^b$", "m").test("a\nb"));
		trace(new RegExp("a b", "x").test("ab"));
		trace(new RegExp("<.+?>").exec("<a><b>")[0]);
		// A pattern that does not compile is no error, and matches nothing.
		trace(new RegExp("(").test("("));
	}
}
