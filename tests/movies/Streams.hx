import flash.events.NetStatusEvent;
import flash.external.ExternalInterface;
import flash.media.SoundTransform;
import flash.media.Video;
import flash.net.NetConnection;
import flash.net.NetStream;
import flash.utils.ByteArray;

/** A video player that the host drives. `streams.rs` has its twin in ActionScript 2. **/
class Streams {
	static function main() {
		var tell = (event:NetStatusEvent) -> trace(event.info.code);
		var connection = new NetConnection();
		connection.addEventListener(NetStatusEvent.NET_STATUS, tell);
		connection.connect(null);

		var stream = new NetStream(connection);
		stream.addEventListener(NetStatusEvent.NET_STATUS, tell);
		stream.client = {
			onMetaData: info -> trace("lasts " + info.duration),
			onCuePoint: cue -> trace("cue " + cue.time),
		};
		var video = new Video(32, 16);
		video.attachNetStream(stream);
		flash.Lib.current.addChild(video);

		ExternalInterface.addCallback("open", (name:String) -> stream.play(name));
		ExternalInterface.addCallback("toggle", () -> stream.togglePause());
		ExternalInterface.addCallback("seek", (seconds:Float) -> stream.seek(seconds));
		ExternalInterface.addCallback("time", () -> stream.time);
		ExternalInterface.addCallback("size", () -> video.videoWidth + "x" + video.videoHeight);
		ExternalInterface.addCallback("halve", () -> stream.soundTransform = new SoundTransform(0.5));
		ExternalInterface.addCallback("wipe", () -> {
			stream.close();
			video.clear();
		});
		ExternalInterface.addCallback("append", (values:Array<Int>) -> {
			var bytes = new ByteArray();
			for (value in values)
				bytes.writeByte(value);
			stream.appendBytes(bytes);
		});
	}
}
