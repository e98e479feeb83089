import flash.Lib;
import flash.display.DisplayObjectContainer;
import flash.display.Shape;
import flash.display.Sprite;
import flash.errors.Error;
import flash.events.Event;

/** The order of children, the events of coming and going, and the errors. **/
class Containers {
	static function main() {
		var box = new Sprite();
		var parts = [for (name in ["a", "b", "c"]) { var part = new Shape(); part.name = name; box.addChild(part); }];
		box.setChildIndex(parts[2], 0);
		list(box);
		box.swapChildren(parts[0], parts[1]);
		list(box);
		box.addChild(parts[2]);
		list(box);

		for (kind in [Event.ADDED, Event.ADDED_TO_STAGE, Event.REMOVED, Event.REMOVED_FROM_STAGE]) {
			parts[0].addEventListener(kind, _ -> trace(kind + " " + (parts[0].stage != null)));
		}
		Lib.current.addChild(box);
		new Sprite().addChild(parts[0]);
		list(box);

		fails(() -> box.getChildAt(2));
		fails(() -> box.removeChild(parts[0]));
		fails(() -> box.addChild(box));
		fails(() -> box.addChild(Lib.current));
		fails(() -> box.addChild(null));
		box.removeChildren(5);
		box.removeChildren(1);
		list(box);
	}

	static function list(box:DisplayObjectContainer) {
		trace([for (index in 0...box.numChildren) box.getChildAt(index).name].join(""));
	}

	static function fails(action:() -> Void) {
		try action() catch (error:Error) trace(error.errorID);
	}
}
