package dreamlog.projections.beliefs;

import dreamlog.events.Decisions;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Saying;
import dreamlog.events.Voice;
import dreamlog.projections.confirmations.Reason;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.people.Accounts;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What people have said about one fact or entry, in order of time, and which of it counts. */
public record Support(List<Heard> heard) {
    public static final Support NONE = new Support(List.of());

    /** Whether a mention counts as a confirmation and, if not, why. */
    public enum Weight {
        COUNTED(""),
        DENIAL(""),
        SOURCE("the fact was taken from this very message"),
        VETOED("the judge vetoed it"),
        MISREAD("a person said that it was misread"),
        DISMISSED("a person has said since that the fact still holds");

        private final String caveat;

        Weight(String caveat) {
            this.caveat = caveat;
        }

        public String caveat() {
            return caveat;
        }
    }

    /** Evidence with its message. Its day is that on which the conversation began. */
    public record Heard(Evidence evidence, Saying message, LocalDate day, Weight weight, boolean erased) {
        public Mention mention() {
            return evidence.mention();
        }

        public Voice voice() {
            return Accounts.voiceOf(message);
        }

        /** Whether it speaks for the fact, as its source or as a confirmation. */
        public boolean supports() {
            return weight == Weight.COUNTED || weight == Weight.SOURCE;
        }

        /** Whoever has given up chess still speaks of chess. */
        boolean inPassing() {
            return mention().reason().equals(Reason.PRESUPPOSED.code())
                    || mention().reason().equals(Reason.SAME_TOPIC.code());
        }

        public boolean quotable() {
            return !mention().evidence().isEmpty() && !erased;
        }
    }

    public List<Heard> counted() {
        return heard.isEmpty()
                ? heard
                : heard.stream().filter(one -> one.weight() == Weight.COUNTED).toList();
    }

    public int days() {
        return heard.isEmpty() ? 0 : daysAfter(Instant.MIN);
    }

    public int daysAfter(Instant time) {
        Set<LocalDate> days = new HashSet<>();
        for (Heard one : heard) {
            if (one.weight() == Weight.COUNTED && one.message().at().isAfter(time)) {
                days.add(one.day());
            }
        }
        return days.size();
    }

    public Optional<Instant> lastCounted() {
        List<Heard> counted = counted();
        return counted.isEmpty()
                ? Optional.empty()
                : Optional.of(counted.get(counted.size() - 1).message().at());
    }

    /**
     * The denials that no later restatement has answered. One from before the text was stored describes an older
     * state of things, unless it follows a confirmation. A vetoed confirmation still answers, so that a veto never adds work.
     */
    public List<Heard> standingDenials(Instant storedAt) {
        List<Heard> denials = new ArrayList<>();
        boolean confirmedBefore = false;
        for (Heard one : heard) {
            if (one.weight() == Weight.MISREAD || one.weight() == Weight.DISMISSED) {
                continue;
            }
            if (one.weight() != Weight.DENIAL) {
                if (!one.inPassing()) {
                    denials.clear();
                }
                confirmedBefore = true;
            } else if (confirmedBefore || !one.message().at().isBefore(storedAt)) {
                denials.add(one);
            }
        }
        return denials;
    }

    /** For an entry: what was said of each of its claims. */
    public List<Support> byClaim() {
        return heard.stream()
                .collect(Collectors.groupingBy(
                        one -> one.mention().claim() == null
                                ? 0
                                : one.mention().claim().start(),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(Support::new)
                .toList();
    }

    /** Up to three quotable messages, the latest of each of the latest days, oldest first. */
    public static List<Decisions.Evidence> evidence(List<Heard> from) {
        Map<LocalDate, Decisions.Evidence> byDay = new TreeMap<>();
        from.stream()
                .filter(Heard::quotable)
                .forEach(one -> byDay.put(
                        one.day(),
                        new Decisions.Evidence(
                                one.day(), one.message().row(), one.mention().evidence())));
        return byDay.values().stream().skip(Math.max(0, byDay.size() - 3)).toList();
    }
}
