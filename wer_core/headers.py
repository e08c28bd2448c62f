"""What people call their columns, folders and files, in English, German, Italian, Russian, Uzbek and Chinese.

In the word lists, `_` stands for an optional space and a final `*` for any ending.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache

_WORDS = {
    # Figures about a transcript, so that "google_wer" or "reference length" is never taken for speech.
    "measure": """wer cer mer confidence latency rtf cost price score count errors accuracy snr rate
        konfidenz fehlerrate confidenza уверенность точность 置信度 错误率""",
    "duration": "duration length dauer länge durata длительность продолжительность davomiylig* davomiylik 时长 時長",
    "start": "start begin offset beginn anfang inizio начало boshlanish* 开始 開始",
    "end": "end stop ende fine конец окончание tugash* 结束 結束",
    "language": "language lang locale sprache lingua язык* til tili 语言 語言 语种",
    "speaker": """speaker* spk client_id agent operator sprecher* parlante oratore operatore спикер* диктор* говорящ*
        оператор* sozlovchi 说话人 說話人 发音人""",
    "remark": """note notes comment* remark* description summary title topic scenario translation
        observation* feedback beobachtung* osservazion* наблюдени*
        übersetzung traduzione перевод tarjima 翻译 notiz* kommentar* bemerkung* anmerkung*
        beschreibung thema nota descrizione argomento комментари* примечани* заметк* описание тема izoh* tavsif mavzu
        备注 備註 描述 主题""",
    "id": "id ids uid uuid key no nr number nummer kennung numero ид номер идентификатор raqam* 编号 編號 序号 序號",
    "reference": """reference* ref refs refe ground_truth* groundtruth truth gt gold golden human manual
        referenz* manuell* riferiment* manuale umano umana эталон* референс* ручн* человек* etalon* namuna*
        参考 參考 人工 标注 標註 标准 標準""",
    "vendor": """google gcp chirp gemini amazon aws azure microsoft deepgram assembly_ai assembly speechmatics
        rev_ai eleven_labs scribe yandex speech_kit vosk whisper* faster_whisper open_ai gpt mms nemo parakeet canary
        kaldi espnet wav2vec* otter ibm watson gladia soniox nuance dragon sber* salute_speech tinkoff giga_am
        iflytek baidu tencent alibaba aliyun paraformer fun_asr mohir* muxlisa uzbek_voice aisha voxtral
        гугл яндекс сбер* виспер 讯飞 訊飛 百度 腾讯 騰訊 阿里 谷歌 微软""",
    "hypothesis": """hypothes* hyp hyps hypo hypc pred preds predict* asr stt output* recogni* result* machine auto
        automatic erkannt* erkennung ausgabe ergebnis* ipotesi riconosci* risultat* automatic* гипотез* распозна*
        результат* gipoteza* natija* 识别 識別 假设 假設 预测 預測 输出 輸出 转写结果""",
    # Often the reference, but too common a word to settle it alone.
    "original": """original* expected target* correct* actual true label labels verbatim soll korrekt* corrett* atteso
        оригинал* исходн* правильн* верн* разметка asl togri 原文 正确 正確""",
    "system": """vendor* system* engine* provider* model* service anbieter hersteller fornitor* sistem* motore
        вендор* систем* движок модел* провайдер* поставщик* сервис tizim* provayder* yetkazib_beruvchi
        系统 系統 厂商 廠商 供应商 供應商 引擎 模型""",
    "text": """text* transcript* sentence* words content transkript* abschrift satz wortlaut testo testi trascrizion*
        frase текст* транскри* расшифровк* фраза matn* 文本 转写 轉寫 转录 轉錄 内容 內容 句子""",
    "recording": """file* recording* audio* utterance utt call clip path wav sample session datei* aufnahme* anruf
        registrazion* chiamata файл* запис* звон* аудио* fayl* yozuv* qongiroq* 文件 录音 錄音 音频 音頻 通话""",
    "segment": "segment* seg turn line chunk part index idx abschnitt сегмент* реплика 片段",
    "channel": "channel kanal canale канал 声道 聲道",
    "term": """term terms key_term* key_word* glossar* vocab* hotword* drug_names drugs medications begriff*
        fachbegriff* medikament* wortliste termin* farmaci термин* глоссари* словар* atama*
        术语 術語 关键词 關鍵詞 热词""",
    "fact": "fact facts fakt fakten fatto fatti факт факты faktlar 事实 事實",
    "instruction": "instruction* checklist anweisung* istruzion* инструкци* korsatma* 指令",
    "conditions": """meta metadata conditions metadaten bedingungen metadati condizioni метаданные условия sharoit*
        元数据 條件 条件""",
    "name": "name names code nome codice имя название код nomi 名称 名稱 名",
    "result": "wer cer mer confidence latency rtf accuracy konfidenz confidenza уверенность 置信度 错误率",
    "file": "file* path wav datei* файл* fayl* 文件",
    "run": "run attempt repeat lauf durchlauf прогон попытка",
    "total": "total totals sum average mean gesamt summe totale media итого всего среднее jami 合计 總計 总计 平均",
    "human": "human manual manuell* manuale umano umana ручн* человек* 人工",
    "readme": "readme license licence changelog liesmich leggimi",
}
_QUALIFIERS = ("name", "file", "result", "run", "total", "human")  # words that give a header no role of their own
_APOSTROPHE = re.compile("['`ʻʼ‘’]")
_INNER_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d_])(?=\d)")
_WORD = re.compile(r"[^\W_]+")


def role_of(header: str) -> str | None:
    """The first meaning in `_WORDS` that the header has, which for "reference id" is "id"."""
    spellings = _spellings(header)
    roles = (role for role in _WORDS if role not in _QUALIFIERS)
    return next((role for role in roles if any(map(_pattern((role,)).search, spellings))), None)


def mentions(name: str, *roles: str) -> bool:
    """Whether a word of the name has one of these meanings."""
    return any(map(_pattern(roles).search, _spellings(name)))


def means(name: str, *roles: str) -> bool:
    """Whether the name consists of such words and nothing else."""
    return any(spelling and not _pattern(roles).sub("", spelling).strip() for spelling in _spellings(name))


def _spellings(name: str) -> set[str]:
    """The name's words in lower case, without and with breaks at inner capitals and before digits."""
    name = _APOSTROPHE.sub("", unicodedata.normalize("NFKC", name[:200]))
    return {" ".join(_WORD.findall(spelling.lower())) for spelling in {name, _INNER_BREAK.sub(" ", name)}}


@cache
def _pattern(roles: tuple[str, ...]) -> re.Pattern[str]:
    words = sorted((word for role in roles for word in _WORDS[role].split()), key=len, reverse=True)
    unspaced = [word for word in words if word[0] >= "\u4e00"]
    spaced = [word.replace("_", " ?").replace("*", r"\w*") for word in words if word not in unspaced]
    return re.compile("|".join([rf"\b(?:{'|'.join(spaced)})\b", *unspaced]))
