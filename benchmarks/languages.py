"""The cost per word of the standard rules in each language, beside no rules and Whisper's normalizer."""

import random

import wer_core
from benchmarks.harness import duration, print_table, seconds
from wer_core.rules import LANGUAGE_NAMES
from wer_core.rules.numbers.speller import spell
from wer_core.rules.whisper import whisper_normalizer

UTTERANCES = 10_000

# Letters to make up words from, and a unit as a symbol and by name.
LANGUAGES = {
    "en": ("etaoinshrdlucmw", "mg", "milligrams"),
    "de": ("enisratdhulcgüß", "mg", "Milligramm"),
    "it": ("eaionlrtscdupmà", "mg", "milligrammi"),
    "ru": ("оеаинтсрвлкмдпё", "мг", "миллиграммов"),
    "uz": ("аинрлотдмбкшўқҳ", "мг", "milligramm"),
    "zh": ("".join(map(chr, range(0x5B00, 0x6200))), "mg", "毫克"),
}


def corpus(language, rng):
    """Made-up words at natural frequencies, 10% of them wrong, and a dose in every fifth utterance."""
    letters, symbol, name = LANGUAGES[language]
    space, sizes = ("", (1, 2)) if language == "zh" else (" ", (3, 9))
    words = ["".join(rng.choices(letters, k=rng.randint(*sizes))) for _ in range(10_000)]
    pool = rng.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=100_000)
    references, hypotheses = [], []
    for row in range(UTTERANCES):
        said = rng.choices(pool, k=12)
        heard = [rng.choice(pool) if rng.random() < 0.1 else word for word in said]
        if row % 5 == 0:
            number = str(int(10 ** rng.uniform(0, 4)))
            said[6], heard[6] = f"{number} {symbol}", f"{spell(number, language)[0]} {name}"
        references.append(space.join(said).capitalize() + ".")
        hypotheses.append(space.join(heard))
    return references, hypotheses


def row(language):
    references, hypotheses = corpus(language, random.Random(0))
    words = wer_core.score(references, hypotheses, "none", language).reference_words
    none = seconds(lambda: wer_core.score(references, hypotheses, "none", language))
    standard = seconds(lambda: wer_core.score(references, hypotheses, "standard", language))
    peer = seconds(lambda: list(map(whisper_normalizer(language), references + hypotheses)))
    per_word = (f"{time / words * 1e6:.1f} µs" for time in (none, standard, peer))
    return LANGUAGE_NAMES[language], f"{words:,}", *per_word, duration(standard)


if __name__ == "__main__":
    header = "Language", "Words", "`none`", "`standard`", "Whisper's normalizer alone", "`standard`, all words"
    print_table(header, map(row, LANGUAGES))
