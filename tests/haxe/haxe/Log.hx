package haxe;

/** Stands in for Haxe's own, so that `trace` is Flash's and prints no file name. **/
class Log {
	public static dynamic function trace(value:Dynamic, ?position:PosInfos):Void {
		untyped __global__["trace"](value);
	}
}
