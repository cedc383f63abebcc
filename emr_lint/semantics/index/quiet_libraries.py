"""Methods of common libraries that declare no checked exception, and their exceptions that are unchecked.

Few projects give a `classpath`. `benchmarks/libraries.py` compares this with the libraries.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

# A pattern for the classes, and one for those of their methods that may declare one.
QUIET = {
    r"org\.slf4j\.(?:Logger(?:Factory)?|MDC)|org\.jboss\.logging\.Logger|android\.util\.Log": "",
    r"org\.apache\.(?:commons\.logging\.Log|(?:logging\.)?log4j\.Logger)": "",
    r"org\.apache\.(?:logging\.)?log4j\.(?:Level|LogManager|MDC|ThreadContext)": "",
    r"org\.apache\.commons\.lang3?\.(?:String|Boolean|Array|math\.Number)Utils": (
        r"getBytes|to(?:Encoded)?String"
    ),
    r"org\.apache\.commons\.lang3?\.(?:Validate|tuple\.\w*Pair|mutable\.Mutable\w*)": "accept|apply",
    r"org\.apache\.commons\.lang3?\.builder\.(?:Equals|HashCode|ToString)Builder": "",
    r"org\.apache\.commons\.lang3?\.(?:Object|RandomString|exception\.Exception|time\.Date)Utils": (
        r"identityToString|wait|parse\w+"
    ),
    r"org\.apache\.commons\.(?:lang3|text)\.StringEscapeUtils": "",
    r"org\.apache\.commons\.io\.FilenameUtils": "directoryContains",
    r"org\.apache\.commons\.io\.(?:File|IO)Utils": (
        r"(?!(?:\w+Quietly|byteCountToDisplaySize|getFile|getTempDirectory|listFiles|sizeOf)$).+"
    ),
    r"org\.apache\.commons\.codec\.binary\.(?:Base32|Base64|Hex)": "decode|decodeHex|encode|toDigit",
    r"org\.apache\.commons\.(?:cli\.HelpFormatter|csv\.CSVRecord)": "",
    r"org\.apache\.commons\.collections4?\.(?:Collection|List|Map|Set)Utils": "",
    r"org\.apache\.commons\.cli\.(?:CommandLine|Option(?:s|Group|\$Builder)?|(?:Default|Posix|Gnu)Parser)": (
        r"parse|process\w+|(?:check|handle)\w+|getParsed\w+|getOptionObject|setSelected|flatten"
    ),
    r"org\.apache\.http\.(?:(?:message\.Basic)?(?:Header|NameValuePair)|StatusLine|entity\.ContentType)": "",
    r"org\.apache\.http\.(?:client\.methods\.)?(?:Closeable)?Http(?:Request|Response)": "close",
    r"org\.apache\.http\.client\.methods\.Http(?:Delete|Get|Head|Patch|Post|Put|RequestBase|UriRequest)": (
        r"set(?:ConnectionRequest|ReleaseTrigger)"
    ),
    r"org\.apache\.poi\.ss\.usermodel\.(?:Cell|CellStyle|Row|Sheet)": "",
    r"org\.apache\.bcel\.classfile\.(?:Field|JavaClass|Method)": (
        r"<init>|dump|findField|get(?:All)?Interfaces|getSuperClass(?:es)?|implementationOf|instanceOf"
    ),
    r"org\.apache\.bcel\.generic\.(?:ConstantPoolGen|InstructionHandle|MethodGen|Type)": "",
    r"org\.objectweb\.asm\.(?:\w+Visitor|ClassWriter|Label|Type|tree\.(?:\w+Node|InsnList))": "",
    r"org\.springframework\.util\.(?:Assert|(?:String|Collection|Object)Utils)": "",
    r"org\.springframework\.http\.(?:Http(?:Headers|Status|Method|Entity)|MediaType|ResponseEntity)": "",
    r"org\.springframework\.(?:beans\.BeanUtils|core\.(?:annotation\.AnnotationUtils|env\.Environment))": "",
    r"org\.springframework\.(?:context\.ApplicationContext|ui\.Model|util\.MultiValueMap)": "getResources",
    r"org\.springframework\.(?:jdbc\.core\.JdbcTemplate|web\.client\.RestTemplate)": (
        r"(?!(?:query|update|batchUpdate|execute|exchange|(?:get|post|query)For\w+)$).+"
    ),
    r"com\.google\.common\.base\.(?:CharMatcher|Joiner|(?:More)?Objects(?:\$ToStringHelper)?)": "appendTo",
    r"com\.google\.common\.(?:math\.(?:Double|Int|Long)Math|primitives\.(?:Bytes|Doubles|Ints|Longs))": "",
    r"com\.google\.common\.net\.(?:HostAndPort|InetAddresses|MediaType)": "fromLittleEndianByteArray",
    r"com\.google\.common\.base\.(?:Preconditions|Strings|Verify|Splitter|Stopwatch|Optional)": "",
    r"com\.google\.common\.collect\.(?:Iterables|Lists|Maps|Sets|\w*Multi(?:map|set)|Immutable[\w$]+)": "",
    r"com\.google\.gson\.Json(?:Array|Element|Object|Primitive)": "",
    r"com\.google\.gson\.(?:Gson(?:Builder)?|JsonParser)": "newJsonWriter",
    r"com\.google\.protobuf\.ByteString": "copyFrom|readFrom|toString|writeTo",
    r"(?:javax|jakarta)\.json\.Json(?:(?:Array|Object)(?:Builder)?|Number|String|Structure|Value)?": "",
    r"org\.json\.simple\.JSON(?:Array|Object)": "writeJSONString",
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
    r"(?:org\.dom4j|nu\.xom)\.(?:Attribute|Document|Elements?|Nodes?)": "write",
    r"org\.jsoup\.(?:nodes\.(?:Document|Element|Node|TextNode)|select\.Elements)": r"indent|outerHtml\w+",
    r"org\.osgi\.framework\.(?:BundleContext|Service(?:Reference|Registration))": (
        r"addServiceListener|createFilter|get(?:All)?ServiceReferences|installBundle"
    ),
    r"org\.joda\.time\.(?:DateTime|Duration|Instant|Interval|Local(?:Date|DateTime|Time)|Period)": "",
    r"org\.joda\.time\.format\.(?:DateTimeFormat(?:ter)?|ISODateTimeFormat)": "printTo",
    r"io\.netty\.channel\.Channel(?:HandlerContext|Pipeline)?|io\.netty\.buffer\.Unpooled": "",
    r"io\.netty\.channel\.Channel(?:Future|Promise)": "await|get|sync",
    r"io\.netty\.(?:bootstrap\.(?:Server)?Bootstrap|buffer\.ByteBufAllocator|util\.ReferenceCountUtil)": "",
    r"io\.netty\.buffer\.ByteBuf": r"(?:get|set|read|write)Bytes",
    r"io\.netty\.handler\.codec\.http\.(?:Full|Last)?Http(?:Content|Headers|Request|Response)": r"getDate\w*",
    r"io\.netty\.handler\.codec\.DecoderResult": "",
    r"io\.netty\.handler\.codec\.http\.Http(?:Method|ResponseStatus|Util|Version)": "",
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
    r"(?:javax|jakarta)\.json\.(?:Json|stream\.Json(?:Generation|Parsing))Exception",
    r"org\.springframework\.(?:core\.NestedRuntime|http\.converter\.HttpMessage\w+)Exception",
    r"io\.netty\.(?:channel\.Channel|handler\.timeout\.(?:Read|Write)Timeout)Exception",
    r"org\.joda\.time\.Illegal(?:FieldValue|Instant)Exception",
    r"org\.apache\.http\.ParseException|io\.grpc\.StatusRuntimeException",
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
