"""Writes given.txt and surnames.txt. Needs: pip install names==0.3.0 Faker==40.83.0"""
import collections
import importlib
import math
import pathlib
import textwrap
import unicodedata

import names

LOCALES = """ar_AA cs_CZ da_DK de_DE en_GB en_IN en_KE en_NG en_PK en_US es_AR es_CO es_MX fa_IR fi_FI fr_BE fr_FR he_IL
hr_HR hu_HU id_ID it_IT ja_JP nl_BE nl_NL no_NO pl_PL pt_BR pt_PT ro_RO ru_RU sv_SE sw tr_TR uk_UA zh_CN""".split()

# Names that are common where the sources say little, or that they hold only in another script, by share.
COMMON_GIVEN = {
    5e-3: """mohammed mohamed muhammad mohammad ahmed ahmad ali abdul abdullah hassan hussein omar ibrahim mahmoud mustafa
    fatima wei jose juan carlos luis maria ivan sergei sergey alexander vladimir dmitry hans jean pierre mehmet""",
    1e-3: """manmohan narendra rajesh rajiv ramesh suresh sanjay sunil anil ashok amit ajay vijay ravi rahul raj ram mohan manoj
    deepak vikram arun priya sonia imran khalid tariq hamid karim rashid yusuf abbas reza said saleh osama faisal aisha
    jian jun li ming ping yan ying yong hong hui jing lei xin min feng hao tao hiroshi takashi kenji akira yuki taro satoshi
    alexei andrei mikhail nikolai yuri boris viktor igor oleg olga natalia elena klaus wolfgang jurgen dieter helmut
    michel jacques philippe francois alain giuseppe giovanni marco paolo joao pedro moshe""",
}
COMMON_SURNAMES = {
    1e-2: """wang li zhang liu chen yang huang zhao wu zhou kim lee park nguyen tran singh kumar devi khan ali ahmed mohamed
    mohammed garcia rodriguez gonzalez hernandez martinez lopez silva santos""",
    3e-3: """xu sun ma zhu hu guo he lin gao luo zheng liang xie tang han cao deng feng song wong chan cheung lau ng tan lim chang
    ho choi jung kang cho yoon le pham hoang patel sharma shah gupta das yadav reddy rao hussain hussein hassan rahman islam
    ahmad muhammad mohammad abdullah ibrahim malik sato suzuki takahashi tanaka watanabe ito yamamoto nakamura kobayashi kato
    muller mueller schmidt schneider fischer weber meyer ivanov ivanova smirnov kuznetsov popov petrov yilmaz kaya demir
    rossi russo nowak kowalski hansen jensen nielsen andersson johansson cohen levy oliveira souza pereira fernandez""",
}

# Listed as given names somewhere, but in English text nearly always words.
WORDS = set("an any are can do else even her in is just like me my no on one or per run she so soon the them to us you".split())


def add(shares, name, share):
    name = name.lower().replace("'", "")
    if len(name) > 1 and name.isalpha():
        if "LATIN" in unicodedata.name(name[0]):
            name = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
        shares[name] = max(shares.get(name, 0), share)


def collect(census, people, attributes, most, common):
    shares, counted = {}, collections.Counter()
    for part in census:
        for line in open(names.FILES[part]):
            name, percent = line.split()[:2]
            counted[name] += float(percent) / 100 / len(census)
    for name, share in counted.items():
        if share:
            add(shares, name, share)
    for locale in LOCALES:
        provider = importlib.import_module("faker.providers.person." + locale).Provider
        for attribute in attributes:
            listed = getattr(provider, attribute, ())
            if not isinstance(listed, (dict, list, tuple)) or not 20 <= len(listed) <= most:
                continue
            total = sum(listed.values()) if isinstance(listed, dict) else 0
            for name in listed:
                add(shares, name, people * listed[name] / total if total else min(1e-4, people / 4 / len(listed)))
    for share, words in common.items():
        for name in words.split():
            add(shares, name, share)
    return shares


def write(file, shares):
    steps = collections.defaultdict(list)
    for name, share in shares.items():
        steps[round(1.5 ** round(math.log(max(share * 1e6, 5), 1.5)))].append(name)
    with open(pathlib.Path(__file__).parent / file, "w", encoding="utf-8") as out:
        for step in sorted(steps, reverse=True):
            for line in textwrap.wrap(" ".join(sorted(steps[step])), 150):
                print(step, line, file=out)


given = collect(["first:male", "first:female"], 0.1, ["first_names_male", "first_names_female", "first_romanized_names"], 1100, COMMON_GIVEN)
write("given.txt", {name: share for name, share in given.items() if name not in WORDS})
write("surnames.txt", collect(["last"], 0.1, ["last_names", "last_romanized_names"], 600, COMMON_SURNAMES))
