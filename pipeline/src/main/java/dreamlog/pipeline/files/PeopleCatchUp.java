package dreamlog.pipeline.files;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.FileEvent.PeopleJoined;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.ledger.Accounts;
import dreamlog.projections.ledger.People;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Records which accounts the settings {@code people} and {@code owner} join, so that Deciding needs no names. */
public final class PeopleCatchUp {
    private PeopleCatchUp() {}

    public static void run(Context context, Journal journal) {
        Map<String, String> persons = persons(context.settings(), journal);
        if (!persons.equals(journal.ledger().accounts().joined())) {
            journal.add(new PeopleJoined(context.now(), persons));
        }
    }

    /** A name is believed only where Hermes gives nothing else, since anybody can take any name. */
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
