// ticks: 3
import flash.Lib;
import flash.display.Sprite;
import flash.events.Event;
import flash.events.FocusEvent;
import flash.events.KeyboardEvent;
import flash.events.MouseEvent;

/** The pointer goes from one square to the next and drags it, and Tab takes the focus back. **/
class Pointer {
	static function main() {
		var left = square("left", 0);
		var right = square("right", 20);
		for (kind in [MouseEvent.MOUSE_OVER, MouseEvent.MOUSE_OUT, MouseEvent.CLICK, FocusEvent.FOCUS_IN]) {
			Lib.current.addEventListener(kind, (event:Event) -> trace(kind + " " + event.target.name));
		}
		right.addEventListener(MouseEvent.MOUSE_DOWN, (event:MouseEvent) -> {
			trace("down at " + event.localX + " of " + event.stageX);
			right.startDrag();
		});
		right.addEventListener(MouseEvent.MOUSE_UP, _ -> {
			right.stopDrag();
			trace("dropped at " + right.x);
		});
		Lib.current.stage.addEventListener(KeyboardEvent.KEY_DOWN, (event:KeyboardEvent) -> trace("key " + event.keyCode));
	}

	static function square(name:String, x:Float):Sprite {
		var square = new Sprite();
		square.graphics.beginFill(0);
		square.graphics.drawRect(0, 0, 20, 20);
		square.name = name;
		square.x = x;
		square.buttonMode = true;
		Lib.current.addChild(square);
		return square;
	}
}
