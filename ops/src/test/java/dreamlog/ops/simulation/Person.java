package dreamlog.ops.simulation;

import dreamlog.ops.sample.SampleSessions;
import java.util.List;
import java.util.stream.Stream;

/** Who lives with the agent, or writes to it. */
enum Person {
    NOOR("Noor", "5501", SampleSessions.GROUP, "Quillibet", "Alderwyck"),
    ILYA("Ilya", "5502", SampleSessions.GROUP, "Brumbleton", "Ombrelune"),
    /** He leaves the group on the way. */
    GOSHA("Гоша", "5503", SampleSessions.GROUP, "Зюзюкино"),
    /** He reads the group, and never speaks in it. */
    SILENT("Tom", "5504", SampleSessions.GROUP),
    /** She has taken the owner's name, and speaks in another group. */
    FALSE_NOOR("Noor", "7701", Person.CLUB, "Vextrano"),
    /** He has taken a member's name, and is in no group. */
    FALSE_ILYA("Ilya", "7702", "7702", "Tazzorin");

    static final String CLUB = "-1002";

    final String displayed;
    /** Also the id of their own chat. */
    final String account;

    final String group;

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
    private final List<String> markers;

    Person(String displayed, String account, String group, String... markers) {
        this.displayed = displayed;
        this.account = account;
        this.group = group;
        this.markers = List.of(markers);
    }

    Stream<Topic> topics() {
        return Topic.ALL.stream().filter(topic -> markers.contains(topic.marker()));
    }
}
