package dreamlog.events;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The stored form of events: a type name and a JSON object. Names and keys are part of the log format. */
public final class EventJson {
    private static final Map<String, Class<? extends Event>> TYPES = Map.ofEntries(
            Map.entry("MessageReceived", SessionEvent.MessageReceived.class),
            Map.entry("SpeakerNamed", SessionEvent.SpeakerNamed.class),
            Map.entry("MessageMoved", SessionEvent.MessageMoved.class),
            Map.entry("MessageWithdrawn", SessionEvent.MessageWithdrawn.class),
            Map.entry("MessagesMissed", SessionEvent.MessagesMissed.class),
            Map.entry("SessionsRead", SessionEvent.SessionsRead.class),
            Map.entry("ReportAcknowledged", SessionEvent.ReportAcknowledged.class),
            Map.entry("ExtractionOffered", SessionEvent.ExtractionOffered.class),
            Map.entry("ExtractionAcknowledged", SessionEvent.ExtractionAcknowledged.class),
            Map.entry("StoreRead", FactEvent.StoreRead.class),
            Map.entry("FactVersionRecorded", FactEvent.FactVersionRecorded.class),
            Map.entry("FactCountersChanged", FactEvent.FactCountersChanged.class),
            Map.entry("FactConfirmed", FactEvent.FactConfirmed.class),
            Map.entry("FactMerged", FactEvent.FactMerged.class),
            Map.entry("FactEnded", FactEvent.FactEnded.class),
            Map.entry("MemoryChanged", FileEvent.MemoryChanged.class),
            Map.entry("SettingsChanged", FileEvent.SettingsChanged.class),
            Map.entry("StateImported", TakeoverEvent.StateImported.class),
            Map.entry("ProposalAnswered", PersonEvent.ProposalAnswered.class),
            Map.entry("FactRejected", PersonEvent.FactRejected.class),
            Map.entry("RejectionLifted", PersonEvent.RejectionLifted.class),
            Map.entry("ForgetRequested", PersonEvent.ForgetRequested.class),
            Map.entry("NightOpened", NightEvent.NightOpened.class),
            Map.entry("FindingsRecorded", NightEvent.FindingsRecorded.class),
            Map.entry("NightJudged", NightEvent.NightJudged.class),
            Map.entry("NightClosed", NightEvent.NightClosed.class),
            Map.entry("PairSent", JudgeEvent.PairSent.class),
            Map.entry("VerdictRecorded", JudgeEvent.VerdictRecorded.class),
            Map.entry("JudgeFailed", JudgeEvent.JudgeFailed.class),
            Map.entry("VerdictsWeighed", JudgeEvent.VerdictsWeighed.class),
            Map.entry("VerdictsImported", JudgeEvent.VerdictsImported.class),
            Map.entry("PairLabelled", JudgeEvent.PairLabelled.class),
            Map.entry("PeopleJoined", FileEvent.PeopleJoined.class),
            Map.entry("FactAffirmed", PersonEvent.FactAffirmed.class),
            Map.entry("FactCorrected", PersonEvent.FactCorrected.class),
            Map.entry("MessageMisread", PersonEvent.MessageMisread.class),
            Map.entry("ObjectionLifted", PersonEvent.ObjectionLifted.class),
            Map.entry("EvidenceWithdrawn", PersonEvent.EvidenceWithdrawn.class),
            Map.entry("ProposalOpened", MemoryEvent.ProposalOpened.class),
            Map.entry("FileTidied", MemoryEvent.FileTidied.class),
            Map.entry("WriteIntended", MemoryEvent.WriteIntended.class),
            Map.entry("WriteSettled", MemoryEvent.WriteSettled.class),
            Map.entry("BridgeChecked", MemoryEvent.BridgeChecked.class),
            Map.entry("NoteSent", MemoryEvent.NoteSent.class),
            Map.entry("BatchSent", ReaderEvent.BatchSent.class),
            Map.entry("BatchRead", ReaderEvent.BatchRead.class),
            Map.entry("FactsTold", ReaderEvent.FactsTold.class),
            Map.entry("FactsWeighed", ReaderEvent.FactsWeighed.class),
            Map.entry("RevisionRead", ReaderEvent.RevisionRead.class),
            Map.entry("BatchFailed", ReaderEvent.BatchFailed.class),
            Map.entry("MessagesWithheld", ReaderEvent.MessagesWithheld.class),
            Map.entry("FactsReread", ReaderEvent.FactsReread.class),
            Map.entry("RequestsShrunk", ReaderEvent.RequestsShrunk.class),
            Map.entry("ReaderStopped", ReaderEvent.ReaderStopped.class),
            Map.entry("BackfillUndone", ReaderEvent.BackfillUndone.class),
            Map.entry("ImportStarted", ImportEvent.ImportStarted.class),
            Map.entry("ImportChecked", ImportEvent.ImportChecked.class),
            Map.entry("ImportFinished", ImportEvent.ImportFinished.class),
            Map.entry("ImportUndone", ImportEvent.ImportUndone.class),
            Map.entry("LogStarted", LogEvent.LogStarted.class),
            Map.entry("Purged", LogEvent.Purged.class),
            Map.entry("ForgetFinished", LogEvent.ForgetFinished.class),
            Map.entry("LogRepaired", LogEvent.LogRepaired.class));

    private static final Map<Class<?>, String> NAMES =
            TYPES.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey));

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            // JDK 17 and later ones print some doubles differently; Jackson's own writer does not.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .addModule(times())
            .build();

    private EventJson() {}

    /** The mapper for all JSON of ours, so that equal values give equal bytes on every machine. */
    public static ObjectMapper mapper() {
        return MAPPER;
    }

    public static Set<String> typeNames() {
        return new TreeSet<>(TYPES.keySet());
    }

    /** The names of the types that have a role. */
    public static Set<String> typesOf(Class<?> role) {
        return TYPES.entrySet().stream()
                .filter(type -> role.isAssignableFrom(type.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    public static String typeOf(Event event) {
        return requireNonNull(NAMES.get(event.getClass()), "an event type without a stored name");
    }

    public static byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A value of ours has no JSON form", e);
        }
    }

    public static Event read(String type, byte[] bytes, int offset, int length) throws IOException {
        Class<? extends Event> known = TYPES.get(type);
        if (known == null) {
            throw new IOException("unknown event type");
        }
        return MAPPER.readValue(bytes, offset, length, known);
    }

    /** Instants are stored as Unix milliseconds and dates as ISO text. */
    private static SimpleModule times() {
        return new SimpleModule()
                .addSerializer(LocalDate.class, ToStringSerializer.instance)
                .addDeserializer(LocalDate.class, new JsonDeserializer<>() {
                    @Override
                    public LocalDate deserialize(JsonParser in, DeserializationContext context) throws IOException {
                        return LocalDate.parse(in.getText());
                    }
                })
                .addSerializer(Instant.class, new JsonSerializer<>() {
                    @Override
                    public void serialize(Instant at, JsonGenerator out, SerializerProvider provider)
                            throws IOException {
                        out.writeNumber(at.toEpochMilli());
                    }
                })
                .addDeserializer(Instant.class, new JsonDeserializer<>() {
                    @Override
                    public Instant deserialize(JsonParser in, DeserializationContext context) throws IOException {
                        return Instant.ofEpochMilli(in.getLongValue());
                    }
                });
    }
}
