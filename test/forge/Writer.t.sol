// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;

import {Vm, vm} from "../../script/Cheats.sol";
import {Base} from "./Base.sol";
import "./Encoding.sol";
import {IAccount} from "./IAccount.sol";
import {Stateful} from "./Stateful.sol";

// ERC-7201's slot for "lanes.writer", as `cast index-erc7201 lanes.writer` prints it.
bytes32 constant WRITER_SLOT = 0x2a0bb31e4efc04ef5af2d5b30e800fd20ca0c71aa18cb870290425f801e91000;

function naming(bytes16 word) pure returns (Header memory header) {
    header = usualHeader();
    header.writer = word;
}

function claiming(bytes16 former, uint64 tally, bytes16 salt) pure returns (Header memory header) {
    header = naming(former);
    (header.claims, header.tally, header.salt) = (true, tally, salt);
}

function wordOf(Header memory header) pure returns (bytes16) {
    if (!header.claims) return header.writer;
    return bytes16(keccak256(bytes.concat(header.writer, bytes8(header.tally), header.salt)));
}

/// The writer lock's rules, one example each.
contract WriterTest is Base {
    function test_OfTwoClaimsOnOneStateOnlyTheFirstRuns() public {
        (Header memory first, Header memory second) = (claiming(0, 0, "first"), claiming(0, 0, "second"));
        vm.assertTrue(runs(first) && !runs(second), "the first wins");
        vm.assertTrue(runs(first) && runs(naming(wordOf(first))) && !runs(second), "and goes on");
        vm.assertTrue(!runs(naming(0)) && !runs(naming(wordOf(second))), "alone");
    }

    function test_AClaimOnAnotherTallyIsShutOut() public {
        runs(naming(0));
        vm.assertTrue(!runs(claiming(0, 0, "late")) && !runs(claiming(0, 2, "early")), "another tally");
        vm.assertTrue(runs(claiming(0, 1, "exact")), "the tally");
    }

    function test_AnotherPackInThePlaceOfAKnownOneShutsAClaimOut() public {
        Header memory unseen = naming(0);
        unseen.stamp = 0x800000000007;
        runs(unseen);
        vm.assertTrue(!runs(claiming(0, 7, "knows another")), "one pack, but not that one");
        vm.assertTrue(runs(claiming(0, unseen.stamp, "knows it")), "that one");
    }

    function test_TheTallyWrapsAround() public {
        vm.store(address(account), WRITER_SLOT, bytes32(uint256(type(uint64).max) << 128));
        vm.assertTrue(runs(naming(0)) && vm.load(address(account), WRITER_SLOT) == 0, "the slot");
    }

    function test_AnyTallyTakesOverOnlyFromTheWordItNames() public {
        Header memory first = claiming(0, 0, "first");
        runs(first);
        runs(first);
        vm.assertTrue(!runs(claiming(0, ANY_TALLY, "second")), "from a replaced word");
        vm.assertTrue(runs(claiming(wordOf(first), ANY_TALLY, "second")), "from the present word");
        vm.assertTrue(!runs(first) && !runs(naming(wordOf(first))), "the former writer");
    }

    function test_AShutOutPackWritesNothingAndItsOperationSucceeds() public {
        bytes memory call = abi.encodeCall(account.runPack, packOf(naming("other"), hit(1)));
        vm.record();
        send(operation(1, 0, call));
        (, bytes32[] memory writes) = vm.accesses(address(account));
        vm.assertEq(writes.length + counter.total(), 0, "effects");
        vm.assertEq(uint64(ENTRY_POINT.getNonce(address(account), 1)), 1, "sequence");
    }

    function test_ASimulationNeitherAsksNorMovesTheLock() public {
        vm.prank(address(ENTRY_POINT));
        account.simulatePack(packOf(claiming("other", 7, "salt"), hit(1)), usualTerms());
        vm.assertEq(counter.total(), 1, "hits");
        vm.assertTrue(vm.load(address(account), WRITER_SLOT) == 0, "the slot");
    }

    function test_TheAccountTouchesNoOtherStorage() public {
        bytes memory entries = bytes.concat(hit(1), attack(abi.encodeCall(hostile.fail, "no")), atomic(hit(2)));
        vm.record();
        send(operation(1, 0, abi.encodeCall(account.runPack, packOf(claiming(0, 0, "salt"), entries))));
        // Forge lists a write as a read too.
        (bytes32[] memory touched, bytes32[] memory writes) = vm.accesses(address(account));
        vm.assertGe(writes.length, 1, "writes");
        for (uint256 i; i < touched.length; ++i) {
            vm.assertTrue(touched[i] == WRITER_SLOT, "the slot");
        }
    }

    function runs(Header memory header) private returns (bool) {
        uint256 before = counter.total();
        logsOf(PLENTY, packOf(header, hit(1)));
        return counter.total() > before;
    }
}

/// Holds the lock to a model, while senders claim, race, take over and send old packs again.
contract WriterModelTest is Stateful {
    /// A word that the account has had, and the block in which it was set.
    struct Reign {
        bytes16 word;
        uint64 since;
    }

    Reign[] private reigns;
    uint64 private tally;
    uint256 private packs;
    Header[] private sent;

    function setUp() public override {
        super.setUp();
        reigns.push(Reign(0, 0));
        sent.push(naming(0));
    }

    function invariant_TheAccountIsAsTheModelSays() public view {
        Reign memory reign = present();
        (bytes16 word, uint64 stored, uint64 since) = account.writer();
        vm.assertEq(abi.encode(word, stored, since), abi.encode(reign.word, tally, reign.since), "writer()");
        bytes memory slot = abi.encodePacked(vm.load(address(account), WRITER_SLOT));
        vm.assertEq(slot, abi.encodePacked(since, stored, word), "the slot");
        vm.assertEq(packs, counter.total(), "the packs that ran");
        for (uint256 i; i < reigns.length - 1; ++i) {
            vm.assertTrue(reigns[i].word != word, "a replaced word came back");
        }
    }

    function name(uint8 which, uint48 stamp) external {
        Header memory header = naming(anyWord(which));
        header.stamp = stamp;
        deliver(header);
    }

    /// With few salts, the same claim comes up again.
    function claim(uint8 which, uint8 guess, bool salt) external {
        uint64[5] memory tallies = [tally, ANY_TALLY, tally + 1, tally == 0 ? 0 : tally - 1, 0];
        deliver(claiming(anyWord(which), tallies[guess % tallies.length], salt ? bytes16("salt") : bytes16(0)));
    }

    function race(bytes16 salt, bool firstForces, bool secondForces) external {
        Header memory first = claiming(present().word, firstForces ? ANY_TALLY : tally, salt);
        Header memory second = claiming(present().word, secondForces ? ANY_TALLY : tally, ~salt);
        vm.assertTrue(deliver(first) && !deliver(second), "only the first claim runs");
    }

    function sendAgain(uint256 which) external {
        deliver(sent[which % sent.length]);
    }

    /// A pack that reverts neither claims nor counts.
    function claimWithAMalformedPack(bytes16 salt) external {
        bytes memory pack = packOf(claiming(present().word, tally, salt), hit(1));
        assertReverts(abi.encodeCall(account.runPack, bytes.concat(pack, hex"ff")), malformed(pack.length));
    }

    function wait(uint8 blocks) external {
        vm.roll(vm.getBlockNumber() + blocks);
    }

    function actions() internal pure override returns (bytes4[] memory list) {
        list = new bytes4[](6);
        (list[0], list[1], list[2]) = (this.name.selector, this.claim.selector, this.race.selector);
        (list[3], list[4], list[5]) =
        (this.sendAgain.selector, this.claimWithAMalformedPack.selector, this.wait.selector);
    }

    /// Sends a pack of one hit, checks its logs against the model, and moves the model on.
    function deliver(Header memory header) private returns (bool ran) {
        sent.push(header);
        Vm.Log[] memory logs = logsOf(PLENTY, packOf(header, hit(1)));
        Reign memory former = present();
        bool takesOver =
            header.claims && header.writer == former.word && (header.tally == tally || header.tally == ANY_TALLY);
        if (takesOver) {
            bytes memory change = abi.encode(wordOf(header), former.word, tally, former.since);
            assertLogged(logs[0], IAccount.WriterChanged.selector, change);
            reigns.push(Reign(wordOf(header), uint64(vm.getBlockNumber())));
        }
        ran = wordOf(header) == present().word;
        if (ran) {
            vm.assertEq(logs.length, takesOver ? 3 : 2, "logs");
            assertLogged(logs[logs.length - 1], IAccount.PackExecuted.selector, abi.encode(1, 0));
            (tally, packs) = (tally + header.stamp, packs + 1);
        } else {
            vm.assertEq(logs.length, 1, "logs of a pack that is shut out");
            assertLogged(logs[0], IAccount.NotTheWriter.selector, abi.encode(former.word, tally));
        }
    }

    /// The present word, one that was replaced, or one that some pack hoped for.
    function anyWord(uint8 which) private view returns (bytes16) {
        if (which % 3 == 0) return present().word;
        return which % 3 == 1 ? reigns[which / 3 % reigns.length].word : wordOf(sent[which / 3 % sent.length]);
    }

    function present() private view returns (Reign memory) {
        return reigns[reigns.length - 1];
    }
}
