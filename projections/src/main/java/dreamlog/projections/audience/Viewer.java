package dreamlog.projections.audience;

import dreamlog.events.Saying;
import dreamlog.events.Voice;
import dreamlog.projections.facts.Telling;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.people.Accounts;
import dreamlog.projections.people.People;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whose words may reach a chat. This is the one place that says so.
 *
 * <pre>
 * a group                     what was said in it, and the memory files
 * a person's own chat         what they said anywhere, and what a group said up to their last day in it
 * the owner's, the terminal   what the owner said, every group, and stored facts that nobody has told
 * our commands, the page      everything
 * </pre>
 *
 * <p>It holds however many people have spoken, since a group has silent members.
 *
 * @param places where the words would go, each with the person whose chat it is; none for our commands and the page
 */
public record Viewer(People people, ZoneId zone, List<Voice> places) {
    /** The ids that their platforms give to private chats alone. */
    private static final Pattern DIRECT = Pattern.compile(
            "telegram:\\d+|slack:[DU]\\w+|whatsapp:[^@]+@(s\\.whatsapp\\.net|lid)|(signal|sms):\\+\\d+|email:.+");

    public static Viewer at(Holdings held, Voice place) {
        return new Viewer(held.people(), held.settings().zone(), List.of(place));
    }

    /** The chats, as {@code platform:id}, that something is sent to unasked. Without any, it stays with the owner. */
    static Viewer in(People people, ZoneId zone, List<String> chats) {
        return new Viewer(
                people,
                zone,
                chats.isEmpty()
                        ? List.of(Voice.TERMINAL)
                        : chats.stream().map(chat -> placeOf(people, chat)).toList());
    }

    /** A chat in which nobody has spoken may be a group, unless its id says otherwise. */
    private static Voice placeOf(People people, String chat) {
        List<Voice> there = people.voices().stream()
                .filter(voice -> voice.chat().equals(chat))
                .toList();
        if (!there.isEmpty()) {
            return there.stream().allMatch(voice -> !voice.group() && people.same(voice, there.get(0)))
                    ? there.get(0)
                    : new Voice(chat, true, "");
        }
        if (people.knows(chat)) {
            return new Voice(chat, false, chat);
        }
        String platform = chat.substring(0, chat.indexOf(':') + 1);
        // The owner chose it, and there is nobody else whose it could be.
        boolean owners = DIRECT.matcher(chat).matches()
                && !people.several()
                && people.voices().stream().noneMatch(voice -> voice.account().startsWith(platform));
        return owners ? Voice.TERMINAL : new Voice(chat, true, "");
    }

    /** Each chat of the home, the terminal included. */
    public static List<Viewer> everybody(Holdings held) {
        return Stream.concat(Stream.of(Voice.TERMINAL), held.people().voices().stream())
                .map(voice -> voice.group() ? new Voice(voice.chat(), true, "") : voice)
                .distinct()
                .map(place -> at(held, place))
                .toList();
    }

    /** Whether nothing at all is kept from it. */
    public boolean hearsEverything() {
        return places.stream().allMatch(place -> !people.shared() && !place.group() && people.isOwner(place));
    }

    public boolean hears(Voice said, Instant at) {
        for (Voice place : places) {
            if (!hears(place, said, at)) {
                return false;
            }
        }
        return true;
    }

    private boolean hears(Voice place, Voice said, Instant at) {
        if (said.equals(Voice.EVERYWHERE)) {
            return true;
        }
        if (place.group()) {
            return said.group() && said.chat().equals(place.chat());
        }
        return people.same(said, place)
                || (said.group()
                        && (people.isOwner(place)
                                || people.lastHeard(place, said.chat())
                                        .filter(last ->
                                                !LocalDate.ofInstant(at, zone).isAfter(LocalDate.ofInstant(last, zone)))
                                        .isPresent()));
    }

    public boolean hears(Saying said) {
        return places.isEmpty() || hears(Accounts.voiceOf(said), said.at());
    }

    /** Whether each of its places has heard one of these. */
    public boolean hearsAny(List<Telling> tellings) {
        return places.stream()
                .allMatch(place -> tellings.stream().anyMatch(told -> hears(place, told.voice(), told.at())));
    }

    /** Whether what these voices told is private: no group has heard it, and somebody else could read the memory files. */
    public static boolean confidential(People people, Collection<Voice> voices) {
        return people.shared() && !voices.isEmpty() && voices.stream().noneMatch(Voice::group);
    }
}
