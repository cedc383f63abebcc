"""Methods of common libraries that declare no checked exception, and their exceptions that are unchecked.

Few projects give a `classpath`. `benchmarks/libraries.py` compares this with the libraries.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

# A pattern for the classes, and one for those of their methods that do declare one.
QUIET = {
    r"org\.slf4j\.(?:Logger(?:Factory)?|MDC)|org\.jboss\.logging\.Logger|android\.util\.Log": "",
    r"org\.apache\.(?:commons\.logging\.Log|(?:logging\.)?log4j\.Logger)": "",
    r"org\.apache\.commons\.lang3?\.(?:String|Boolean|Array|math\.Number)Utils": "getBytes|toString",
    r"org\.apache\.commons\.lang3?\.(?:Validate|tuple\.\w*Pair|mutable\.Mutable\w*)": "accept|apply",
    r"org\.apache\.commons\.lang3?\.builder\.(?:Equals|HashCode|ToString)Builder": "",
    r"org\.apache\.commons\.collections4?\.(?:Collection|List|Map|Set)Utils": "",
    r"org\.apache\.commons\.cli\.(?:CommandLine|Option(?:s|Group|\$Builder)?|(?:Default|Posix|Gnu)Parser)": (
        r"parse|process\w+|(?:check|handle)\w+|getParsed\w+|getOptionObject|setSelected"
    ),
    r"org\.springframework\.util\.(?:Assert|(?:String|Collection|Object)Utils)": "",
    r"org\.springframework\.http\.(?:Http(?:Headers|Status|Method|Entity)|MediaType|ResponseEntity)": "",
    r"com\.google\.common\.base\.(?:Preconditions|Strings|Verify|Splitter|Stopwatch|Optional)": "",
    r"com\.google\.common\.collect\.(?:Iterables|Lists|Maps|Sets|\w*Multi(?:map|set)|Immutable[\w$]+)": "",
    r"com\.google\.gson\.Json(?:Array|Element|Object|Primitive)": "",
    r"com\.fasterxml\.jackson\.databind\.(?:JsonNode|node\.(?:Array|Object)Node)": (
        r"binaryValue|serialize\w*"
    ),
    r"(?:javax|jakarta)\.servlet\.(?:http\.Http)?Servlet(?:Request|Response)": (
        r"get(?:InputStream|OutputStream|Reader|Writer|Parts?)|send\w+|flushBuffer|setCharacterEncoding"
        r"|authenticate|login|logout|upgrade"
    ),
    r"(?:javax|jakarta)\.servlet\.http\.(?:HttpSession|Cookie)": "",
    r"(?:javax|jakarta)\.persistence\.(?:EntityManager|(?:Typed)?Query|criteria\.\w+)": "",
    r"(?:javax|jakarta)\.ws\.rs\.core\.Response(?:\$ResponseBuilder|\$Status)?": "close",
    r"org\.jdom2?\.(?:Attribute|Document|Element|Namespace)": (
        r"get(?:Boolean|Double|Float|Int|Long)Value|getXMLBaseURI"
    ),
    r"org\.joda\.time\.(?:DateTime|Duration|Instant|Interval|Local(?:Date|DateTime|Time)|Period)": "",
    r"io\.netty\.channel\.Channel(?:HandlerContext|Pipeline)?|io\.netty\.buffer\.Unpooled": "",
    r"io\.netty\.buffer\.ByteBuf": r"(?:get|set|read|write)Bytes",
    r"io\.netty\.handler\.codec\.http\.(?:Full|Last)?Http(?:Content|Headers|Request|Response)": r"getDate\w*",
    r"io\.netty\.handler\.codec\.DecoderResult": "",
    r"reactor\.core\.(?:publisher\.(?:Mono|Flux)|scheduler\.Schedulers)": "",
    r"io\.reactivex\.(?:rxjava3\.core\.)?(?:Completable|Flowable|Maybe|Observable|Single)": "",
}
UNCHECKED = (
    r"org\.springframework\.(?:dao|jdbc|transaction|beans(?:\.factory)?|web\.client)\.[\w$]+Exception",
    r"(?:javax|jakarta)\.(?:persistence|ws\.rs|validation)\.\w+Exception",
    r"org\.hibernate\.HibernateException",
    r"com\.google\.gson\.Json\w+Exception",
    r"com\.google\.common\.(?:base\.Verify|util\.concurrent\.Unchecked\w+)Exception",
    r"org\.apache\.commons\.lang3?\.(?:NotImplemented|Serialization)Exception",
    r"io\.netty\.handler\.codec\.(?:Codec|Decoder|Encoder|CorruptedFrame|TooLongFrame)Exception",
    r"org\.yaml\.snakeyaml\.error\.YAMLException",
)


@lru_cache(maxsize=4096)
def is_quiet(class_name: str, method: str) -> bool:
    return method != "clone" and any(
        not re.fullmatch(QUIET[classes], method) for classes in _matching(QUIET, class_name)
    )


@lru_cache(maxsize=4096)
def is_unchecked(class_name: str) -> bool:
    return any(_matching(UNCHECKED, class_name))


def _matching(patterns: Iterable[str], class_name: str) -> Iterator[str]:
    # Only the patterns that can match are compiled.
    vendor = "".join(class_name.split(".")[1:2])
    return (each for each in patterns if vendor and vendor in each and re.fullmatch(each, class_name))
