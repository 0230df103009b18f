"""Numbers that name something and measure nothing: versions, sections, DOIs, addresses."""

from checker.patterns import regex

_NO_MEASURE = r"(?![\d%]| ?[%±×]| ?(?:m?s|x|[MG]B)\b)"
_PART = (
    r"(?:sub)?sections?|secs?\.?|§+|chapters?|appendix|appendices|app\.|tables?|tabs?\.|figures?"
    r"|figs?\.?|equations?|eqn?s?\.?|theorems?|thm\.|lemmas?|propositions?|corollary|definitions?"
    r"|assumptions?|remarks?|algorithms?|listings?"
    r"|tabellen?|abbildung(?:en)?|abb\.|abschnitte?|kapitel|kap\.|gleichung(?:en)?|gl\.|anhang|satz"
    r"|tableaux?|chapitres?|équations?|annexes?|tab[e]?l[l]?as?|tabel|figur[ae]s?|figuur|cuadro"
    r"|secci[oó]n|seção|sezione|cap[ií]tulo|capitolo|ecuación|equação|hoofdstuk|rysunek"
    r"|abschn\.|tabell|figur|tablica|tabulka|obrázek|taulukko|kuva|tablo|şekil|bảng|hình|πίνακας"
    r"|таблиц[аеыу]|табл\.|рисун(?:ок|ке)|рис\.|раздел[еа]?|[表图図圖式第]|표|그림"
)
# These are also everyday words before a result: "in this experiment 0.85 was reached".
_CAPITALISED_PART = r"Step|Phase|Stage|Experiment|Hypothesis|Task|Example|Part|Question|RQ"
_PART_NUMBER = rf"\(?(?:1?\d|[A-Z])(?<!\b0)(?:\.\d\d?){{1,4}}{_NO_MEASURE}[a-z]?\)?"
_JOINT = r"and|or|to|through|und|oder|bis|sowie|et|ou|à|y|e|en|och|og|ja|i|ve|và|και|и"
_SOFTWARE = (
    r"versions?|ver\.|v\.|release|pytorch|torch|torchvision|tensorflow|keras|jax|cuda|cudnn"
    r"|rocm|numpy|scipy|pandas|scikit-learn|sklearn|matplotlib|seaborn|statsmodels|networkx"
    r"|pydantic|sqlalchemy|django|flask|opencv|scanpy|rdkit|ubuntu|debian|centos|macos|matlab"
    r"|gcc|clang|llvm|openjdk|apache|cc[- ]by(?:-[a-z]{2})*|gpl|pcie|usb|http|tls"
    r"|linux|fedora|rhel|red hat|suse|freebsd|android|ios|os x|wsl|glibc|nccl|openmpi|opengl"
    r"|vulkan|bluetooth|hdmi|cmake|conda|anaconda|node\.js|kubernetes|compute capability"
    r"|jdk"
)
# These may also be what is measured, as in "vLLM 12.5, ours 8.1", so they need a word before.
_SYSTEMS = (
    r"Windows|[Kk]ernel|[Dd]river|Java|Julia|Rust|Go|R|Ruby|Perl|Scala|Docker|Spark|Hadoop|Redis"
    r"|PostgreSQL|MySQL|SQLite|DuckDB|vLLM|DeepSpeed|Triton|TensorRT|ONNX|Lightning|Ray|Optuna"
    r"|Gym|Gymnasium|MuJoCo|Gurobi|CPLEX|Stata|SPSS|spaCy|NLTK|Qiskit|GROMACS|Blender|Unity"
)
# Once a list of versions has begun, its other members need no word before them.
_MORE_VERSIONS = (
    rf"(?:(?:,| and| with|, and) \(?(?:{_SYSTEMS}|(?i:{_SOFTWARE}|python)) "
    rf"[1-9]\d{{0,2}}(?:\.\d+)++{_NO_MEASURE}){{0,20}}"
)
_MODELS = (
    r"gpt|chatgpt|claude|opus|sonnet|haiku|gemini|gemma|llama|qwen|mistral|phi|grok|deepseek|glm"
    r"|vicuna|llava|palm|olmo|falcon|kimi|internvl|diffusion|sdxl|wav2vec|squad|web|industry"
)
_ARXIV = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}"

_NAMES = regex(
    "|".join(
        [
            r"(?:https?://|ftp://|www\.)[^\s<>]+",
            r"(?i:doi)[: ]{1,2}10\.\S+|\b10\.\d{4,9}/(?!\d{1,3}\.\d+(?![\w.(-]))\S+",
            rf"(?i:arxiv|abs/|preprint|corr)[^\d]{{0,20}}{_ARXIV}",
            r"(?<=[\[(])[12]\d(?:0[1-9]|1[0-2])\.\d{5}(?=[\])])",
            rf"\b{_ARXIV}v\d",
            rf"(?<![A-Za-z])(?:(?i:{_PART})|{_CAPITALISED_PART}) ?{_PART_NUMBER}"
            rf"(?:(?:, | ?[-–&] ?|,? (?:{_JOINT}) ){_PART_NUMBER}){{0,20}}",
            rf"\b(?i:{_SOFTWARE}) ?(?:[=><≥≤~]=? ?)?\(?\d{{1,2}}\.\d\d?{_NO_MEASURE}"
            rf"(?:(?:/| and | or |[-–])\d{{1,2}}\.\d\d?{_NO_MEASURE})?"
            rf"{_MORE_VERSIONS}",
            rf"\b(?:[Uu]s(?:ing|e[ds]?)|[Ii]n|[Oo]n|[Uu]nder|[Rr]unning|NVIDIA) (?:{_SYSTEMS}) "
            rf"[1-9]\d{{0,2}}\.\d{{1,3}}{_NO_MEASURE}{_MORE_VERSIONS}",
            # The threshold in a metric's name, as in mAP@0.5:0.95 and TPR@0.1%FPR.
            r"(?:(?<=[A-Za-z0-9])@|(?<=[A-Za-z]) @ |(?<=A[PR])\^)"
            r"[\[(]?(?:IoU ?= ?)?\d*\.\d+(?:(?:[:–-]|, ?(?=[\d.]+[\])]))"
            r"\d*\.\d+)*",
            r"\b(?:IoU ?=? ?|m?A[PR][ _(]{0,2})0?\.50? ?[:–-] ?(?:0?\.05:)?0?\.95",
            r"\b(?:Transformers|XGBoost|LightGBM) [1-9]\d?\.\d\d?" + _NO_MEASURE,
            rf"\b(?=[A-Zw])(?i:{_MODELS}) [1-9]\.\d{_NO_MEASURE}",
            r"\b[Pp]ython ?(?:[=>≥]=? ?)?[23]\.\d\d?" + _NO_MEASURE + _MORE_VERSIONS,
            r"(?<![\d.])[1-9]\.\d (?:Pro|Flash|Turbo|Sonnet|Opus|Haiku|Instruct)\b",
            r"\b(?:IEEE|ISO|RFC|ANSI|Wi-?Fi) \d{3,5}\.\d+|\bHTTP/\d\.\d",
            r"\d\.\d\d?(?: ?[节章節]|\. (?:táblázat|ábra))",
            # The time of day, as in a pasted log.
            r"\b\d\d?:\d\d:\d\d[.,]\d+",
        ]
    )
)
# Most cells hold nothing that a name could begin with.
_BARE = regex(r"[\d.,%±+−\- ]*")


def name_mask(text: str) -> bytearray:
    """For each character of `text`, whether it is part of a name."""
    mask = bytearray(len(text))
    if _BARE.fullmatch(text):
        return mask
    for match in _NAMES.finditer(text):
        mask[match.start() : match.end()] = b"\1" * len(match[0])
    return mask
