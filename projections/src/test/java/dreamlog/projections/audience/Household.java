package dreamlog.projections.audience;

import dreamlog.events.Chat;
import dreamlog.events.FileEvent.PeopleJoined;
import dreamlog.events.ReaderEvent.FactsTold;
import dreamlog.events.Voice;
import dreamlog.events.Voice.Told;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.people.People;
import dreamlog.projections.report.deciding.Given;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;

/**
 * A home's people, for the tables of who sees and who decides. Noor is the owner and has two accounts. Sam's last day in the
 * family's group is day 2. Tom only reads it. The stranger, who is in the club, calls himself Noor.
 */
final class Household {
    static final int TODAY = 6;

    enum Place {
        TERMINAL(Voice.TERMINAL),
        NOOR(own("1")),
        NOORS_OTHER_ACCOUNT(own("11")),
        NOOR_IN_FAMILY(in("-1", "1")),
        NOOR_IN_CLUB(in("-2", "1")),
        ILYA(own("2")),
        ILYA_IN_FAMILY(in("-1", "2")),
        SAM(own("3")),
        SAM_IN_FAMILY(in("-1", "3")),
        TOM(own("4")),
        TOM_IN_FAMILY(in("-1", "4")),
        STRANGER(own("5")),
        STRANGER_IN_CLUB(in("-2", "5"));

        @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
        final Voice voice;

        Place(Voice voice) {
            this.voice = voice;
        }
    }

    final Given given = new Given();
    final Ledger ledger = given.ledger;

    Household() {
        given.event(new PeopleJoined(Given.noon(0), Map.of("1", People.OWNER, "11", People.OWNER), ""));
        says(Place.SAM_IN_FAMILY, "Sam", 2);
        says(Place.ILYA_IN_FAMILY, "Ilya", TODAY);
        says(Place.NOOR_IN_FAMILY, "Noor", 0);
        says(Place.STRANGER_IN_CLUB, "Noor", TODAY);
        says(Place.STRANGER, "Noor", TODAY);
        says(Place.TOM, "Tom", TODAY);
        given.said(new Chat("telegram", "-1", "group", null), null, "Tom", "Somebody has set this name", TODAY);
    }

    private static Voice own(String account) {
        return new Voice("telegram:" + account, false, "telegram:" + account);
    }

    private static Voice in(String group, String account) {
        return new Voice("telegram:" + group, true, "telegram:" + account);
    }

    private void says(Place place, String name, int day) {
        Voice voice = place.voice;
        given.said(
                new Chat("telegram", voice.chatId(), voice.group() ? "group" : "dm", null),
                voice.account().replace("telegram:", ""),
                name,
                "Hello",
                day);
    }

    /** A stored fact, told on that day in each of the places. */
    Fact fact(String text, int day, Place... told) {
        given.fact(text, 0);
        Fact fact = ledger.facts().live().stream()
                .max(Comparator.comparingLong(Fact::id))
                .orElseThrow();
        given.event(new FactsTold(Arrays.stream(told)
                .map(place -> new Told(fact.fingerprint(), place.voice, Given.noon(day)))
                .toList()));
        return fact;
    }
}
