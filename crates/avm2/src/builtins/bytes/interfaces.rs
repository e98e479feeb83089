//! What `ByteArray` shares with sockets and streams.

use crate::{NativeClass, field};

pub(crate) static DATA_INPUT: NativeClass = NativeClass::new(
    "interface flash.utils.IDataInput",
    &[
        field("get bytesAvailable(): uint"),
        field("get endian(): String"),
        field("set endian(type: String): void"),
        field("get objectEncoding(): uint"),
        field("set objectEncoding(version: uint): void"),
        field("readBoolean(): Boolean"),
        field("readByte(): int"),
        field("readUnsignedByte(): uint"),
        field("readShort(): int"),
        field("readUnsignedShort(): uint"),
        field("readInt(): int"),
        field("readUnsignedInt(): uint"),
        field("readFloat(): Number"),
        field("readDouble(): Number"),
        field("readBytes(bytes: ByteArray, offset: uint = 0, length: uint = 0): void"),
        field("readUTF(): String"),
        field("readUTFBytes(length: uint): String"),
        field("readMultiByte(length: uint, charSet: String): String"),
        field("readObject()"),
    ],
);

pub(crate) static DATA_OUTPUT: NativeClass = NativeClass::new(
    "interface flash.utils.IDataOutput",
    &[
        field("get endian(): String"),
        field("set endian(type: String): void"),
        field("get objectEncoding(): uint"),
        field("set objectEncoding(version: uint): void"),
        field("writeBoolean(value: Boolean): void"),
        field("writeByte(value: int): void"),
        field("writeShort(value: int): void"),
        field("writeInt(value: int): void"),
        field("writeUnsignedInt(value: uint): void"),
        field("writeFloat(value: Number): void"),
        field("writeDouble(value: Number): void"),
        field("writeBytes(bytes: ByteArray, offset: uint = 0, length: uint = 0): void"),
        field("writeUTF(value: String): void"),
        field("writeUTFBytes(value: String): void"),
        field("writeMultiByte(value: String, charSet: String): void"),
        field("writeObject(object): void"),
    ],
);

pub(super) static ENDIAN: NativeClass = NativeClass::new(
    "final class flash.utils.Endian",
    &[
        field("static const BIG_ENDIAN: String = 'bigEndian'"),
        field("static const LITTLE_ENDIAN: String = 'littleEndian'"),
    ],
);
