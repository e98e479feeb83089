trace("İ".toLowerCase());
trace("Ⴀ".toLowerCase().charCodeAt(0).toString(16));
