// ticks: 5
import flash.display.Loader;
import flash.events.Event;
import flash.events.IOErrorEvent;
import flash.events.ProgressEvent;
import flash.net.SharedObject;
import flash.net.URLLoader;
import flash.net.URLRequest;

/** A text, a file outside the movie's folder, and then a movie whose classes are its own. **/
class Loading {
	static function main() {
		SharedObject.getLocal("save").data.level = 3;
		trace(SharedObject.getLocal("save").data.level);

		var text = new URLLoader(new URLRequest("Timers.trace"));
		text.addEventListener(Event.COMPLETE, _ -> trace(text.data.substr(0, 7)));
		var outside = new URLLoader(new URLRequest("../mod.rs"));
		outside.addEventListener(IOErrorEvent.IO_ERROR, (event:IOErrorEvent) -> trace(event.errorID));

		var loader = new Loader();
		var info = loader.contentLoaderInfo;
		info.addEventListener(Event.OPEN, _ -> trace("open"));
		info.addEventListener(ProgressEvent.PROGRESS, _ -> trace("progress " + info.bytesLoaded / info.bytesTotal));
		info.addEventListener(Event.INIT, _ -> trace("init " + info.width + " " + info.parameters.mood));
		info.addEventListener(Event.UNLOAD, _ -> trace("unload"));
		info.addEventListener(Event.COMPLETE, _ -> {
			trace(info.applicationDomain.hasDefinition("Timers"));
			trace(flash.system.ApplicationDomain.currentDomain.hasDefinition("Timers"));
			loader.unload();
			trace(loader.numChildren);
			// Unloading stops none of its timers.
		});
		loader.load(new URLRequest("Timers.swf?mood=calm"));
	}
}
