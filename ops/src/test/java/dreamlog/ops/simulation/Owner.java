package dreamlog.ops.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.events.BadUsage;
import dreamlog.events.Failure;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.events.PersonEvent.ForgetRequested;
import dreamlog.events.PersonEvent.Trigger;
import dreamlog.events.Recorded;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.ops.sample.SampleSessions;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.commands.Rejecting;
import dreamlog.pipeline.forget.Forget;
import dreamlog.pipeline.forget.ForgetReport;
import dreamlog.pipeline.journal.Command;
import dreamlog.pipeline.sources.facts.NamedFact;
import dreamlog.projections.rendering.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The person who answers merge questions, rejects facts and has things forgotten. */
final class Owner {
    private final World world;
    private final Commands commands;
    private final Family family;
    private final Dice dice;
    private final List<String> rejected = new ArrayList<>();

    Owner(World world, Commands commands, Family family, Dice dice) {
        this.world = world;
        this.commands = commands;
        this.family = family;
        this.dice = dice;
    }

    void answer() {
        dice.anyOf(ProposalNumbersNeverRepeat.published(world).propertyStream().map(Map.Entry::getKey))
                .ifPresent(name -> {
                    Answer answer = dice.among(List.of(Answer.YES, Answer.YES, Answer.NO, Answer.UNDO));
                    if (answer != Answer.UNDO && dice.oneIn(3)) {
                        world.note("said "
                                + world.chats.say(
                                        SampleSessions.GROUP, "Noor", name + (answer == Answer.YES ? " yes" : " no")));
                    } else {
                        act(
                                        "answer " + name + " " + answer,
                                        "There is no question|merged already",
                                        new Answering(name, answer, null).toMerge())
                                .ifPresent(
                                        result -> family.merge(Json.of(result).path("call")));
                    }
                });
    }

    void reject() {
        dice.anyOf(world.store.live()).ifPresent(row -> {
            if (dice.oneIn(3)) {
                String ref = rejected.isEmpty() ? row.ref() : rejected.remove(rejected.size() - 1);
                act("reject --undo " + ref, "No rejection has", Rejecting.lift(ref));
            } else {
                rejected.add(row.ref());
                act(
                        "reject " + row.id,
                        "There is no such fact",
                        Rejecting.fact(new NamedFact(row.ref(), null), "too private"));
            }
        });
    }

    void forget() {
        switch (dice.below(6)) {
            case 0, 1 -> anyFirstTime().ifPresent(this::forgetInStore);
            case 2, 3 -> anyFirstTime().filter(this::withinReach).ifPresent(this::forgetFacts);
            case 4 ->
                dice.anyOf(Topic.ALL.stream().filter(world.promises::open))
                        .filter(this::withinReach)
                        .ifPresent(this::forgetPhrase);
            default -> forgetChat(dice.among(Chats.ALL));
        }
    }

    /** A fact that is already forgotten has no text to go by, so a topic is forgotten a second time only by its phrase. */
    private Optional<Topic> anyFirstTime() {
        return dice.anyOf(world.store.live().map(row -> row.topic).filter(topic -> !world.promises.everClosed(topic)));
    }

    /** A fact that Dreamlog cannot have read would arrive later, as something new. */
    private boolean withinReach(Topic topic) {
        return !world.storeLocked.on() || world.store.about(topic).findAny().isEmpty();
    }

    void forgetInStore(Topic topic) {
        if (world.store.about(topic).anyMatch(row -> row.seen)) {
            world.promises.owe(topic);
        } else {
            world.promises.drop(topic);
        }
        world.store.forget(topic);
        world.note("the store forgets " + topic.marker());
    }

    void forgetFacts(Topic topic) {
        for (Store.Row row : world.store.about(topic).filter(one -> one.live).toList()) {
            insist("forget " + row.id, forget -> forget.fact(row.ref()));
        }
        world.promises.owe(topic);
    }

    void forgetPhrase(Topic topic) {
        insist("forget --text " + topic.marker(), forget -> forget.phrase(topic.marker()));
        world.promises.owe(topic);
    }

    private void forgetChat(String chat) {
        if (insist("forget --chat " + chat, forget -> forget.chat(chat))) {
            world.promises.oweChat(chat);
        }
    }

    /**
     * Runs a forget until its request is in the log. If it is killed after that, the next command must finish it.
     *
     * @return false if there was no such chat
     */
    private boolean insist(String name, Function<Forget, ForgetReport> request) {
        long before = requests();
        try {
            do {
                commands.append(name, (context, journal) -> request.apply(new Forget(context, journal)))
                        .ifPresent(report -> assertThat(report.errors()).isEmpty());
            } while (requests() == before);
            return true;
        } catch (BadUsage refusal) {
            assertThat(refusal).hasMessageContaining("no message from that chat");
            return false;
        }
    }

    private long requests() {
        List<Recorded> requests = new ArrayList<>();
        if (world.hasLog()) {
            try (LogReader log = LogReader.open(world.home.log())) {
                log.read(Position.START, "ForgetRequested"::equals, requests::add);
            }
        }
        return requests.stream()
                .filter(one -> ((ForgetRequested) one.event()).trigger() == Trigger.COMMAND)
                .count();
    }

    /** What the person saw may be out of date, so the command may refuse, but only in these words. */
    private <T> Optional<T> act(String name, String refusals, Command<T> action) {
        try {
            return commands.act(name, action);
        } catch (Failure refusal) {
            assertThat(refusal.getMessage()).containsPattern(refusals);
            return Optional.empty();
        }
    }
}
