package dreamlog.projections.likeness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuplicateTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | Noor rents a pottery studio on Alder Street | Noor is renting the pottery studio on Alder Street
            true  | Ilya has a cat called Pixel | Ilya's cat is named Pixel
            true  | Mina loves jazz | Mina enjoys jazz
            true  | Choir meets on Tuesdays at 19:00 | On Tuesdays the choir meets at 7 pm
            true  | Noor and Ilya share a car | Ilya and Noor share a car
            true  | Лена живёт в Казани | Лена проживает в Казани
            true  | 小岚每周三去学陶艺 | 小岚每周三都去学陶艺
            true  | 小岚喜欢学陶艺 | 小嵐喜歡學陶藝
            false | 小岚用 iPad 画画 | 老周用 iPad 记账
            false | 小岚欠老周五百元 | 老周欠小岚五百元
            false | Studio rent is 400 a month | Studio rent is 450 a month
            false | Mina owes Ilya 40 euros | Ilya owes Mina 40 euros
            false | Mina prefers tea to coffee | Mina prefers coffee to tea
            false | Mina works at the city library | Mina worked at the city library
            false | Mina eats spicy food | Mina does not eat spicy food
            false | Mina rents a flat in Leeds | Mina's sister rents a flat in Leeds
            false | Mina takes her pills before breakfast | Mina takes her pills after breakfast
            false | Оля ждёт Петю | Олю ждёт Петя
            false | 小岚要去成都 | 小岚去过成都
            true  | 小岚的生日是5月18日 | 小岚生日是五月18号
            true  | 小岚的房租是两万五千元 | 小岚的房租是25000元
            false | 小岚住在十三楼 | 小岚住在三十楼
            false | Лена работает в школе | Лена работала в школе
            """)
    void pairsRewordingsOnly(boolean expected, String a, String b) {
        assertThat(DuplicateRule.compare(Texts.of(a), Texts.of(b), 0.7).isPresent())
                .isEqualTo(expected);
        assertThat(DuplicateRule.compare(Texts.of(b), Texts.of(a), 0.7).isPresent())
                .isEqualTo(expected);
    }

    @Test
    void pointsAtWhatTheRicherSideAdds() {
        String richer = "Noor rents a pottery studio in Leeds";

        Duplicate duplicate = DuplicateRule.compare(Texts.of("Noor rents a pottery studio"), Texts.of(richer), 0.7)
                .orElseThrow();

        assertThat(duplicate.richerSide()).isEqualTo(1);
        assertThat(duplicate.twins()).isFalse();
        assertThat(duplicate.onlyInB()).map(range -> range.of(richer)).containsExactly("Leeds");
    }

    @Test
    void theIndexFindsExactlyWhatAllPairsFinds() {
        List<String> words = List.of(
                "Noor",
                "Ilya",
                "kiln",
                "glaze",
                "clay",
                "wheel",
                "shelf",
                "the",
                "not",
                "40",
                "7",
                "陶",
                "艺",
                "мастерская");
        Random random = new Random(7);
        List<Wording> facts = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            facts.add(Texts.of(String.join(
                    " ",
                    random.ints(1 + random.nextInt(7), 0, words.size())
                            .mapToObj(words::get)
                            .toList())));
        }
        for (double containment : new double[] {0.5, 0.7, 1}) {
            List<DuplicateSearch.Match> expected = new ArrayList<>();
            for (int a = 0; a < facts.size(); a++) {
                for (int b = a + 1; b < facts.size(); b++) {
                    Duplicate duplicate = DuplicateRule.compare(facts.get(a), facts.get(b), containment)
                            .orElse(null);
                    if (duplicate != null) {
                        expected.add(new DuplicateSearch.Match(a, b, duplicate));
                    }
                }
            }
            assertThat(DuplicateSearch.find(facts, containment, 200_000).pairs())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
        assertThat(DuplicateSearch.find(facts, 0.7, 3)).isEqualTo(new DuplicateSearch.Result(List.of(), true));
    }
}
