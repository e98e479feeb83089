import flash.display.MovieClip;
import flash.display.SimpleButton;
import flash.display.Sprite;
import flash.events.Event;

/** Classes for the symbols that `timelines.rs` makes. **/
class Timelines {
	static function main() {}
}

/** Tells of its construction, its frames and its removal. **/
@:keep class Teller extends MovieClip {
	public function new() {
		trace('$name begins');
		super();
		trace('$name has $numChildren');
		for (index in 0...totalFrames) {
			untyped addFrameScript(index, () -> trace('$name frame $currentFrame'));
		}
		addEventListener(Event.REMOVED_FROM_STAGE, _ -> trace('$name leaves'));
	}
}

/** A main timeline that also tells of the events of each frame. **/
@:keep class Root extends Teller {
	public var a:Teller;
	public var b:Teller;

	public function new() {
		super();
		for (kind in [Event.ENTER_FRAME, Event.FRAME_CONSTRUCTED, Event.EXIT_FRAME]) {
			addEventListener(kind, _ -> trace(kind));
		}
	}

	public function jump(frame:Int) {
		gotoAndStop(frame);
		trace('jumped to $currentFrame');
	}
}

/** Jumps from its first frame's script, which has to end first. **/
@:keep class Jumper extends MovieClip {
	public function new() {
		super();
		untyped addFrameScript(0, () -> {
			gotoAndPlay(3);
			stop();
			trace('still on $currentFrame');
		}, 2, () -> trace('now on $currentFrame'));
	}
}

/** Makes its own frames come twice as often as the file says. **/
@:keep class Hurried extends MovieClip {
	public function new() {
		super();
		stage.frameRate *= 2;
	}
}

@:keep class Still extends Sprite {}

@:keep class Push extends SimpleButton {
	public function new() {
		super();
		trace('up is ${upState.name}');
	}
}

@:keep class Thrower extends MovieClip {
	public function new() {
		super();
		untyped addFrameScript(0, () -> throw new flash.errors.Error("oops"), 1, () -> trace("goes on"));
	}
}
