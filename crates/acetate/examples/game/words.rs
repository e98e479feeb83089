//! The game's translations.

/// English, Russian and Arabic.
const WORDS: [[&str; 3]; 14] = [
    ["STARDUST", "ЗВЁЗДНАЯ ПЫЛЬ", "غبار النجوم"],
    ["Gather the stars. Mind the mines.", "Собирайте звёзды. Берегитесь мин.", "اجمع النجوم واحذر الألغام."],
    ["Play", "Играть", "العب"],
    ["Settings", "Настройки", "الإعدادات"],
    ["Quit", "Выход", "خروج"],
    ["Volume", "Громкость", "الصوت"],
    ["Language", "Язык", "اللغة"],
    ["English", "Русский", "العربية"],
    ["Pilot", "Пилот", "الطيار"],
    ["Back", "Назад", "رجوع"],
    ["Hull", "Корпус", "الهيكل"],
    ["Score", "Счёт", "النقاط"],
    ["Star!", "Звезда!", "نجمة!"],
    ["Hull damaged", "Корпус повреждён", "تضرر الهيكل"],
];

/// `text` in the language with this code.
pub fn translate(text: &str, language: &str) -> Option<&'static str> {
    let column = ["en", "ru", "ar"].iter().position(|&code| code == language)?;
    WORDS.iter().find(|row| row[0] == text).map(|row| row[column])
}
