import flash.errors.Error;
import flash.utils.ByteArray;
import flash.utils.CompressionAlgorithm;

@:keep class Score {
	public var points:Int = 0;

	public function new() {}
}

/** JSON, AMF and compression. The bytes are worked out from Adobe's two specifications. **/
class Serializing {
	static function main() {
		var json:Dynamic = untyped __global__["JSON"];
		trace(json.stringify(([1, "a\"\n", null, Math.NaN, {b: [true]}] : Array<Dynamic>)));
		trace(json.stringify({a: [1]}, null, 1));
		function revive(key:String, value:Dynamic):Dynamic {
			if (key == "1") return value * 10;
			return value;
		}
		trace(json.parse('[1, 2, {"c": 3}]', revive)[1]);
		try json.parse("{a: 1}") catch (error:Error) trace(error.errorID);
		var loop:Array<Dynamic> = [];
		loop.push(loop);
		try json.stringify(loop) catch (error:Error) trace(error.errorID);

		trace(hex(encode(([128, "hi", "hi", true] : Array<Dynamic>), 3)));
		trace(hex(encode(1.5, 3)));
		trace(hex(encode({a: "b"}, 0)));
		var again:Array<Dynamic> = encode(loop, 3).readObject();
		trace(again[0] == again);

		var score = new Score();
		score.points = 7;
		trace(Std.isOfType(encode(score, 3).readObject(), Score));
		untyped __global__["flash.net.registerClassAlias"]("score", Score);
		var read:Score = encode(score, 3).readObject();
		trace(read.points);

		for (algorithm in [CompressionAlgorithm.ZLIB, CompressionAlgorithm.DEFLATE, CompressionAlgorithm.LZMA]) {
			var bytes = new ByteArray();
			for (_ in 0...500) bytes.writeUTFBytes("ab");
			bytes.compress(algorithm);
			var shrank = bytes.length < 100;
			bytes.uncompress(algorithm);
			trace(shrank + " " + bytes.length + " " + bytes.readUTFBytes(3));
		}
		try new ByteArray().readInt() catch (error:Error) trace(error.errorID);
	}

	static function encode(value:Dynamic, version:Int):ByteArray {
		var bytes = new ByteArray();
		bytes.objectEncoding = version;
		bytes.writeObject(value);
		bytes.position = 0;
		return bytes;
	}

	static function hex(bytes:ByteArray):String {
		return [for (index in 0...bytes.length) StringTools.hex(bytes[index], 2)].join(" ");
	}
}
