package dreamlog.projections.views;

import dreamlog.events.Texts;
import dreamlog.events.Voice;
import dreamlog.projections.audience.Rights;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.messages.Message;
import dreamlog.projections.rendering.Phrasebook;
import dreamlog.projections.settings.Settings;
import dreamlog.projections.text.Excerpts;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The language in which a person is answered: that of their latest messages, where we have it. */
public final class AskersLanguage {
    private static final int LATEST = 15;
    /** A command or a paste says no more of its writer than its beginning does. */
    private static final int BEGINNING = 200;

    private AskersLanguage() {}

    /** Only messages that this chat may see count. Where there are none, the words of the command do, if they are not in Latin letters. */
    public static Phrasebook of(Ledger ledger, Texts texts, Settings settings, Rights asker, String command) {
        Analyzer analyzer = new Analyzer(settings.words());
        Map<Voice, Boolean> own = new HashMap<>();
        List<String> languages = ledger.messages().all().stream()
                .filter(message -> message.speech().isPresent() && own.computeIfAbsent(message.voice(), asker::own))
                .sorted(Comparator.comparingLong(Message::id).reversed())
                .filter(asker.visibility()::hears)
                .limit(LATEST)
                .flatMap(message -> message.speech().flatMap(speech -> texts.find(speech.words())).stream())
                .filter(words -> words.codePoints().anyMatch(Character::isLetter))
                .map(words -> analyzer.languageOf(Excerpts.first(words, BEGINNING)))
                .toList();
        return languages.stream()
                .max(Comparator.comparingInt(language -> Collections.frequency(languages, language)))
                .or(() -> Optional.of(analyzer.languageOf(command)).filter(language -> !language.equals("en")))
                .filter(Phrasebook.LANGUAGES::contains)
                .map(Phrasebook::forChat)
                .orElseGet(() -> Phrasebook.forChat(ledger, settings));
    }
}
