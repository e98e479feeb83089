// stage: 200:160:30:F4F1E8
import flash.Lib;
import flash.display.Sprite;
import flash.events.MouseEvent;
import flash.external.ExternalInterface;
import flash.net.SharedObject;
import flash.text.TextField;
import flash.text.TextFormat;
import flash.utils.ByteArray;

/** A button that counts its clicks in a saved game, and a field to type in. **/
class Form3 {
	static function main() {
		var game = SharedObject.getLocal("game");
		var clicks:Int = game.data.clicks;
		var label = addField("label", 50);
		label.text = "Clicks: " + clicks;
		var entry = addField("entry", 80);
		entry.type = INPUT;
		entry.border = true;

		var button = new Sprite();
		button.buttonMode = true;
		button.graphics.beginFill(0x2f6fde);
		button.graphics.drawRect(10, 10, 80, 30);
		button.addEventListener(MouseEvent.CLICK, _ -> {
			game.data.clicks = ++clicks;
			game.flush();
			label.text = "Clicks: " + clicks;
		});
		Lib.current.addChild(button);

		ExternalInterface.addCallback("twice", (number:Float) -> 2 * number);
		ExternalInterface.addCallback("ask", (name:String) -> ExternalInterface.call(name, 20, {unit: "m"}));
		ExternalInterface.addCallback("recurse", () -> try "" + recurse(0, 0) catch (error:flash.errors.Error) "" + error.errorID);
		ExternalInterface.addCallback("sumTo", sumTo);
		ExternalInterface.addCallback("writeFarOut", () -> {
			var bytes = new ByteArray();
			bytes.position = 0xfffffffe;
			var bitmap:Dynamic = new flash.display.BitmapData(2, 2);
			bitmap.copyPixelsToByteArray(bitmap.rect, bytes);
		});
	}

	static function sumTo(last:Int):Int {
		return last == 0 ? 0 : last + sumTo(last - 1);
	}

	/** Each level passes through the player's own code, and so takes its stack. **/
	static function recurse(_:Int, _:Int):Int {
		[1, 2].sort(recurse);
		return 0;
	}

	static function addField(name:String, y:Float):TextField {
		var field = new TextField();
		field.name = name;
		field.defaultTextFormat = new TextFormat("_sans", 16);
		field.x = 10;
		field.y = y;
		field.width = 180;
		field.height = 24;
		Lib.current.addChild(field);
		return field;
	}
}
