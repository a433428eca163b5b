package dreamlog.pipeline.sources.files;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FileEvent.PeopleJoined;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Delivery;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.people.People;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records which accounts the settings {@code people} and {@code owner} join, so that Deciding needs no names. */
public final class PeopleCatchUp {
    private PeopleCatchUp() {}

    public static void run(Context context, Journal journal) {
        Accounts accounts = journal.ledger().accounts();
        Map<String, String> persons = persons(context.settings(), journal);
        String founder = founder(context, accounts.founder(), accounts.joinedAs(persons));
        if (!persons.equals(accounts.joined()) || !Objects.equals(founder, accounts.founder())) {
            journal.add(new PeopleJoined(context.now(), persons, founder));
        }
    }

    /**
     * A home's only person goes on record at once, so that whoever comes next is not taken for them. In a home that began at the
     * terminal, the first to chat may be anybody, unless the owner has the night's note sent to them.
     */
    private static @Nullable String founder(Context context, @Nullable String recorded, People people) {
        if (recorded == null) {
            return people.voices().isEmpty() ? null : people.onlyAccount().orElse("");
        }
        return !recorded.isEmpty()
                ? recorded
                : people.onlyAccount()
                        .filter(account -> {
                            List<String> chats = new Delivery(context, Delivery.NIGHT).chats();
                            return people.voices().stream()
                                    .anyMatch(voice -> !voice.group() && chats.contains(voice.chat()));
                        })
                        .orElse("");
    }

    /** Where Hermes gives nothing else, a name says whom the words are about. */
    private static Map<String, String> persons(Settings settings, Journal journal) {
        Map<String, String> persons = new TreeMap<>();
        String owner = settings.text(Setting.OWNER);
        int number = 0;
        for (JsonNode person : settings.get(Setting.PEOPLE)) {
            List<String> names = Stream.concat(
                            Stream.of(person.path("name").asText()),
                            Settings.strings(person.path("nicknames")).stream())
                    .toList();
            String label =
                    !owner.isEmpty() && names.get(0).equalsIgnoreCase(owner) ? People.OWNER : "person " + ++number;
            Settings.strings(person.path("ids")).forEach(id -> persons.putIfAbsent(id.strip(), label));
            journal.ledger().accounts().names().forEach((account, name) -> {
                if (!Accounts.identified(account)
                        && journal.texts()
                                .find(name)
                                .filter(text -> names.stream().anyMatch(text::equalsIgnoreCase))
                                .isPresent()) {
                    persons.putIfAbsent(account, label);
                }
            });
        }
        return persons;
    }
}
