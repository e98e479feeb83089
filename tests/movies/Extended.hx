import flash.Lib;
import flash.display.Loader;
import flash.display.Sprite;
import flash.events.KeyboardEvent;
import flash.events.MouseEvent;
import flash.external.ExternalInterface;
import flash.net.URLRequest;
import flash.text.TextField;

/** Uses `scaleform.gfx`, and lets the host fill in its objects. **/
class Extended {
	static function gfx(name:String):Dynamic {
		return untyped __global__["flash.utils.getDefinitionByName"]("scaleform.gfx." + name);
	}

	static function main() {
		gfx("Extensions").enabled = true;
		var rows = [for (index in 0...2) newRow(index)];
		var label = new TextField();
		label.name = "label";
		label.y = 70;
		label.width = 44;
		label.height = 20;
		label.text = "A label that is too long";
		gfx("TextFieldEx").setTextAutoSize(label, "shrink");
		Lib.current.addChild(label);

		var portrait = new Loader();
		portrait.x = 80;
		portrait.load(new URLRequest("img://portrait"));
		Lib.current.addChild(portrait);

		var stage = Lib.current.stage;
		stage.addEventListener(MouseEvent.MOUSE_DOWN, (event:Dynamic) -> Lib.trace('${event.target.name} ${event.mouseIdx} ${event.buttonIdx}'));
		stage.addEventListener(KeyboardEvent.KEY_DOWN, (event:Dynamic) -> {
			var moved = gfx("FocusManager").moveFocus("down", null, false, event.controllerIdx);
			Lib.trace('${event.keyCode} ${event.controllerIdx} ${moved.name}');
		});
		ExternalInterface.addCallback("begin", () -> {
			gfx("FocusManager").setFocus(rows[0], 1);
			Lib.trace(gfx("Extensions").visibleRect);
			var order = {items: ["old"]};
			ExternalInterface.call("fill", order);
			Lib.trace(order.items.join(" "));
		});
	}

	static function newRow(index:Int):Sprite {
		var row = new Sprite();
		row.name = "row" + index;
		row.buttonMode = true;
		row.y = 30 * index;
		row.graphics.beginFill(0x0000ff);
		row.graphics.drawRect(0, 0, 50, 20);
		Lib.current.addChild(row);
		return row;
	}
}
