import flash.display.Sprite;
import flash.events.Event;

/** Capture, target and bubbling, priorities, and the two ways to stop an event. **/
class Events {
	static function main() {
		var outer = new Sprite();
		var inner = new Sprite();
		outer.name = "outer";
		inner.name = "inner";
		outer.addChild(inner);
		function tell(event:Event) {
			trace(event.currentTarget.name + " " + event.eventPhase);
		}
		outer.addEventListener("ping", tell, true);
		outer.addEventListener("ping", tell);
		inner.addEventListener("ping", tell);
		inner.addEventListener("ping", _ -> trace("urgent"), false, 5);
		inner.dispatchEvent(new Event("ping", true));

		trace("without bubbling");
		inner.dispatchEvent(new Event("ping"));

		trace("stopped");
		inner.addEventListener("ping", (event:Event) -> event.stopPropagation(), false, 9);
		inner.dispatchEvent(new Event("ping", true));

		trace("stopped at once, and cancelled");
		inner.addEventListener("ping", (event:Event) -> {
			event.stopImmediatePropagation();
			event.preventDefault();
		}, false, 10);
		trace(inner.dispatchEvent(new Event("ping", true, true)));
	}
}
