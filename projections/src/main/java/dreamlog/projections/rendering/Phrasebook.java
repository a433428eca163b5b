package dreamlog.projections.rendering;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** Our own words in one language, from {@code BOOK-LANGUAGE.properties}. */
public final class Phrasebook {
    public static final List<String> LANGUAGES = List.of("en", "ru", "zh");

    private static final Map<String, Phrasebook> BOOKS = new ConcurrentHashMap<>();

    private final Properties phrases = new Properties();

    private Phrasebook(String file) {
        try (InputStream in = requireNonNull(Phrasebook.class.getResourceAsStream(file), file)) {
            phrases.load(new InputStreamReader(in, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Phrasebook of(String book, String language) {
        return BOOKS.computeIfAbsent(book + "-" + language + ".properties", Phrasebook::new);
    }

    /** For notes, in the diary's language. */
    public static Phrasebook forChat(Ledger ledger, Settings settings) {
        String chosen = settings.text(Setting.DIARY_LANGUAGE);
        return of(
                "chat",
                !chosen.equals("auto")
                        ? chosen
                        : ledger.nights()
                                .last()
                                .map(night -> night.decisions().frame().diaryLanguage())
                                .orElse("en"));
    }

    public static Phrasebook forChat(String language) {
        return of("chat", language);
    }

    public boolean has(String key) {
        return phrases.containsKey(key);
    }

    public String say(String key, Object... values) {
        return String.format(Locale.ROOT, requireNonNull(phrases.getProperty(key), key), values);
    }

    public String days(int days) {
        return say(days == 1 ? "day" : "days", days);
    }

    /** A weekday while that is unambiguous. */
    public String day(LocalDate day, LocalDate today) {
        long ago = ChronoUnit.DAYS.between(day, today);
        return ago < 0 || ago > 6
                ? day.toString()
                : say(ago < 2 ? "ago." + ago : "weekday." + day.getDayOfWeek().getValue());
    }
}
