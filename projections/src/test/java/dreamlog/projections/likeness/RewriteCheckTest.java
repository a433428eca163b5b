package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;

import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.WordSettings;
import dreamlog.projections.likeness.RewriteCheck.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewriteCheckTest {
    private static final Analyzer ANALYZER = new Analyzer(WordSettings.DEFAULT);

    private static Optional<Fault> check(String before, String after) {
        return RewriteCheck.of(ANALYZER, List.of(before.split(" § ", -1)), after, "Name: Noor Haddad");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
Noor has a cat called Biscuit.                                        | Cat: Biscuit
User has mentioned several times that she does not like long lists.   | Does not like long lists
Ilya is vegetarian § Ilya cycles to work                              | Ilya: vegetarian; cycles to work
In alpha, the server listens on 3001 § In beta, the server listens on 3002 | Server listens on: alpha 3001, beta 3002
Пользователь упоминала, что не ест свинину.                           | Не ест свинину
直播的时间是每周五晚上8点，每次直播大约2个小时。                      | 直播：每周五晚8点，每次约2小时
Der Nutzer hat erwähnt, dass er keinen Kaffee trinkt.                 | Trinkt keinen Kaffee
""")
    void fewerWordsMaySayTheSame(String before, String after) {
        assertThat(check(before, after)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
Works at Siemens in Leeds as a nurse                     | Works at Siemens as a nurse                | LOST
Wife is allergic to penicillin                           | Allergic to penicillin                     | LOST
Noor drives a Golf § Ilya drives a Polo                  | Drives a Golf; Ilya drives a Polo          | LOST
Lives in Leeds, and walks the dog every morning          | Lives in Leeds                             | LOST
Logs are in /var/log/app                                 | Logs: /var/log                             | LOST
儿子住在北京，对花生过敏                                 | 儿子对花生过敏                             | LOST
Lives in Leeds                                           | Lives in Leeds, England                    | ADDED
Never push to main                                       | Push to main                               | TURNED
Eats fish but not pork                                   | Eats pork but not fish                     | TURNED
Deploys only on Mondays                                  | Deploys on Mondays                         | TURNED
Used to smoke cigars                                     | Smokes cigars                              | TURNED
No sudo without a password                               | No sudo with password                      | TURNED
Anna owes Ben 50 euros                                   | Ben owes Anna 50 euros                     | MIXED
The frontend is on 5173, the backend is on 8000          | Frontend 8000, backend 5173                | MIXED
In alpha, the server listens on 3001 § In beta, the server listens on 3002 | Server listens on: alpha 3002, beta 3001 | MIXED
""")
    void anythingElseIsTurnedDown(String before, String after, Fault fault) {
        assertThat(check(before, after)).contains(fault);
    }

    /** One entry of a made-up file, with the parts that must not be lost, in a wordy and a terse form. */
    private record Sample(String wordy, String terse, List<String> parts, String negation) {
        static Sample of(Random random, int index) {
            String name = List.of("Oksana", "Tobias", "Marit", "Priya", "Callum", "Ingrid")
                    .get(2 * index + random.nextInt(2));
            String number = String.valueOf(1000 * (index + 1) + random.nextInt(999));
            String thing = List.of("harbor", "lantern", "quarry").get(index);
            String path = List.of("~/src/%s", "/srv/%s/data", "%s.internal", "`make %s-dev`", "%s_v2.toml")
                    .get(random.nextInt(5))
                    .formatted(thing);
            String verb = List.of("restart", "rebase", "upgrade").get(index);
            List<String> form = List.of(
                            List.of(
                                    "The %5$s service is located in %3$s and uses port %2$s. Its owner is %1$s. Please never %4$s it.",
                                    "%5$s service: %3$s, port %2$s; owner %1$s; never %4$s", "never "),
                            List.of(
                                    "It is important to remember that you must not %4$s %5$s. Its config is stored in %3$s, on port %2$s, and its reviewer is %1$s.",
                                    "%5$s: must not %4$s; config %3$s, port %2$s; reviewer %1$s", "not "),
                            List.of(
                                    "Сервис %5$s находится в %3$s, его порт %2$s. Владельца зовут %1$s. Важно помнить: нельзя делать %4$s.",
                                    "Сервис %5$s: %3$s, порт %2$s; владелец %1$s; нельзя делать %4$s", "нельзя "),
                            List.of(
                                    "%5$s 服务位于 %3$s ，端口是 %2$s，负责人是 %1$s。需要注意，不能 %4$s。",
                                    "%5$s 服务： %3$s ，端口 %2$s，负责人 %1$s；不能 %4$s", "不能 "))
                    .get(random.nextInt(4));
            return new Sample(
                    form.get(0).formatted(name, number, path, verb, thing),
                    form.get(1).formatted(name, number, path, verb, thing),
                    List.of(name, number, path),
                    form.get(2));
        }
    }

    /** A sound rewrite passes, or the test would prove nothing. Each damaged one is turned down, and as a correction is asked about. */
    @Test
    void noNameNumberPathOrNegationIsLostUnasked() {
        int sound = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            long language = random.nextLong();
            List<Sample> samples = IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(index -> Sample.of(new Random(language), index))
                    .toList();
            List<String> before = samples.stream().map(Sample::wordy).toList();
            Function<List<String>, String> joined = texts -> String.join(". ", texts);
            List<String> terse =
                    new ArrayList<>(samples.stream().map(Sample::terse).toList());
            sound += RewriteCheck.of(ANALYZER, before, joined.apply(terse), "").isEmpty() ? 1 : 0;

            int at = random.nextInt(samples.size());
            Sample victim = samples.get(at);
            String part =
                    random.nextInt(4) == 0 ? victim.negation() : victim.parts().get(random.nextInt(3));
            String instead = part.equals(victim.negation())
                    ? ""
                    : List.of(
                                    "",
                                    part.substring(0, part.length() - 2),
                                    part.replaceFirst("[a-z\\d](?=.?$)", "x"),
                                    "Zelda")
                            .get(random.nextInt(4));
            terse.set(at, victim.terse().replace(part, instead));

            assertThat(RewriteCheck.of(ANALYZER, before, joined.apply(terse), ""))
                    .as("seed %d: %s", seed, terse)
                    .isPresent();
            String entry = victim.wordy() + " The office is in Bristol.";
            Revision correction = new Revision(
                    ANALYZER,
                    entry,
                    entry.replace("Bristol", "Leeds").replace(part, instead),
                    "our office moved to Leeds");
            assertThat(correction.losesNothingElse() && correction.addsNothingElse())
                    .as("seed %d: %s", seed, correction.text())
                    .isFalse();
            assertThat(new Revision(ANALYZER, entry, entry.replace("Bristol", "Leeds"), "our office moved to Leeds")
                            .losesNothingElse())
                    .as(entry)
                    .isTrue();
        }
        assertThat(sound).isGreaterThan(300);
    }
}
