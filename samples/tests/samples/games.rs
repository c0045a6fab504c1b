use lissom_samples::stroll::Input;
use lissom_samples::{hop, stroll};

const STEPS_A_SECOND: usize = 120;

fn chase_coins(game: &mut hop::Game, seconds: usize) {
    for _ in 0..seconds * STEPS_A_SECOND {
        game.step(((game.state.coin() - game.state.x) * 3.0).clamp(-1.0, 1.0));
    }
}

#[test]
fn a_coin_is_collected_only_on_landing() {
    let mut game = hop::Game::new(&crate::library("ball.ron")).unwrap();
    game.state.x = game.state.coin();
    // The ball lands at 0.9 s.
    (0..107).for_each(|_| game.step(0.0));
    assert_eq!(game.state.score, 0);
    game.step(0.0);
    assert_eq!(game.state.score, 1);
}

#[test]
fn a_rolled_back_game_replays_to_the_same_bits() {
    let library = crate::library("ball.ron");
    let mut game = hop::Game::new(&library).unwrap();
    chase_coins(&mut game, 3);
    let saved = game.state;
    let [first, second] = [(); 2].map(|()| {
        let mut pose = library.rest_pose();
        game.state = saved;
        chase_coins(&mut game, 10);
        game.sample(&mut pose);
        (game.state.score, pose.bits().collect::<Vec<_>>())
    });
    assert!(first.0 > saved.score + 2);
    assert_eq!(first, second);
}

fn hold(game: &mut stroll::Game, input: Input, seconds: usize) {
    (0..seconds * STEPS_A_SECOND).for_each(|_| game.step(input).unwrap());
}

#[test]
fn root_motion_carries_the_figure_at_its_gaits_pace() {
    for (speed, footfalls) in [(0.0, 0), (1.1, 6), (3.0, 10)] {
        let (mut game, input) =
            (stroll::Game::new(crate::library("figure.ron")).unwrap(), Input { speed, ..Input::default() });
        hold(&mut game, input, 3);
        let (start, prints) = (game.place.travel[2], game.footprints.len());
        hold(&mut game, input, 3);
        assert!((game.place.travel[2] - start - 3.0 * speed).abs() < 0.01, "{speed}: {:?}", game.place);
        assert_eq!(game.footprints.len() - prints, footfalls);
    }
}

#[test]
fn no_change_of_input_makes_the_figure_pop() {
    let library = crate::library("figure.ron");
    let mut game = stroll::Game::new(library.clone()).unwrap();
    let positions =
        |game: &stroll::Game| library.rig().nodes().map(|node| game.position(node)).collect::<Vec<_>>();
    let mut before = positions(&game);
    for step in 0..1_200_u16 {
        let flips = |period: u16| step / period % 2 == 1;
        let input = Input {
            speed: 3.0 * f32::from(flips(170)),
            turn: 1.0,
            happiness: 2.0 * f32::from(flips(50)) - 1.0,
            energy: flips(70).into(),
            wave: flips(90),
            cheer: flips(400) && flips(20),
        };
        game.step(input).unwrap();
        let now = positions(&game);
        let moved = before.as_flattened().iter().zip(now.as_flattened()).map(|(a, b)| (a - b).abs());
        // A swinging foot at a run covers about 7 cm in a step.
        assert!(moved.fold(0.0, f32::max) < 0.12, "step {step}");
        before = now;
    }
}
