package dreamlog.projections.reading.rules;

import dreamlog.events.Chat;
import dreamlog.events.SessionEvent.Speech;
import dreamlog.events.TextId;
import dreamlog.events.Texts;
import dreamlog.projections.confirmations.Person;
import dreamlog.projections.confirmations.Utterance;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.People;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Messages in the form that the language rules take, side by side with those that still have their words. */
record Utterances(List<Message> messages, List<Utterance> utterances) {
    static Utterances of(Collection<Message> all, Texts texts) {
        texts.expect(all.stream()
                .flatMap(message -> message.speech().stream())
                .flatMap(speech -> speech.texts().stream())
                .toList());
        Function<@Nullable TextId, @Nullable String> text =
                id -> id == null ? null : texts.find(id).orElse(null);
        Utterances heard = new Utterances(new ArrayList<>(), new ArrayList<>());
        for (Message message : all) {
            Speech speech = message.speech().orElse(null);
            String words = speech == null ? null : text.apply(speech.words());
            if (speech != null && words != null) {
                Chat chat = message.chat();
                heard.messages.add(message);
                heard.utterances.add(new Utterance(
                        words,
                        text.apply(speech.quote()),
                        speech.machineQuote(),
                        text.apply(speech.question()),
                        text.apply(speech.speaker()),
                        message.received().speakerId(),
                        chat.key(),
                        chat.direct() || chat.id() == null,
                        speech.forwarded(),
                        message.at()));
            }
        }
        return heard;
    }

    static List<Person> people(Settings settings) {
        return settings.get(Setting.PEOPLE)
                .valueStream()
                .filter(person -> person.path("name").isTextual()
                        && !person.path("name").asText().equals(People.UNNAMED))
                .map(person -> new Person(
                        person.path("name").asText(),
                        Settings.strings(person.path("ids")),
                        Settings.strings(person.path("nicknames"))))
                .toList();
    }
}
